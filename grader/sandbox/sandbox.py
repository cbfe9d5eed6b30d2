"""Children on demand, each able to import just the packages asked for."""

import shutil
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from grader.sandbox import allowed_paths
from grader.sandbox.child import Child
from grader.sandbox.launch import ForkServer, Spawner

MEMORY = 512 << 20
"""Bytes that a child may use beyond what it starts with."""


class Sandbox:
    """`guest` is a package folder whose `guest.serve(receive, send)` each child runs."""

    def __init__(self, guest: Path, confined: bool = True) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="etude-sandbox-")).resolve()
        """Where children work. They can read it, and nothing more."""
        self.on_tick: Callable[[], None] = lambda: None
        """Called now and then while a child is being waited for."""
        self._guest, self._confined = guest, confined
        self._files: Mapping[str, bytes] = {}
        # Kept apart because preloading scikit-learn would slow every plain fork.
        self._pools: dict[frozenset[str], ForkServer | Spawner] = {}

    def provide(self, files: Mapping[str, bytes]) -> None:
        """Makes these the only files in the working folder."""
        if files == self._files:
            return
        for entry in self.folder.iterdir():
            if entry.is_dir() and not entry.is_symlink():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        self._files = files
        for name, content in files.items():
            path = (self.folder / name).resolve()
            if not path.is_relative_to(self.folder):
                raise ValueError(f"{name!r} is outside the working folder")
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)

    def child(self, packages: Iterable[str] = ()) -> Child:
        """A process that has run nothing yet. The caller closes it."""
        wanted = frozenset(packages)
        if wanted not in self._pools:
            self._pools[wanted] = self._start(wanted)
        child = self._pools[wanted].take()
        child.on_tick = self.on_tick
        return child

    def shrink(self) -> None:
        """Gives back the memory of preloaded packages, until they are next asked for."""
        for packages in [each for each in self._pools if each]:
            self._pools.pop(packages).close()

    def close(self) -> None:
        while self._pools:
            self._pools.popitem()[1].close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start(self, names: frozenset[str]) -> ForkServer | Spawner:
        packages = [allowed_paths.installed_package(name) for name in sorted(names)]
        settings = {
            "guest": str(self._guest),
            "confined": self._confined,
            "memory": MEMORY,
            "modules": {name: at for each in packages for name, at in each.modules.items()},
            "preload": sorted(name for each in packages for name in each.own_modules),
        }
        if not self._confined:
            return Spawner(settings, self.folder, self.on_tick)
        paths = [str(self.folder), str(self._guest), *allowed_paths.python_itself()]
        paths += [path for each in packages for path in each.paths]
        return ForkServer(settings | {"readable": paths}, self.folder, self.on_tick)
