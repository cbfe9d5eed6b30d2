"""Supplies child processes, each able to import only the requested packages."""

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
    """A source of child processes that share one working folder.

    `program` is the folder of a package. Each child runs its `entry.sandbox.serve(receive, send)`.
    """

    def __init__(self, program: Path, confined: bool = True) -> None:
        self.folder = Path(tempfile.mkdtemp(prefix="etude-sandbox-")).resolve()
        """The children's working folder. A confined child can read it, but not write to it."""
        self.on_tick: Callable[[], None] = lambda: None
        """Called regularly while waiting for a child."""
        self._program, self._confined = program, confined
        self._files: Mapping[str, bytes] = {}
        # One for each set of packages, because preloading scikit-learn slows down every fork.
        self._launchers: dict[frozenset[str], ForkServer | Spawner] = {}

    def provide(self, files: Mapping[str, bytes]) -> None:
        """Replace the contents of the working folder with these files."""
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
        """Return a new process that can import `packages`. The caller must close it."""
        wanted = frozenset(packages)
        if wanted not in self._launchers:
            self._launchers[wanted] = self._start_launcher(wanted)
        child = self._launchers[wanted].take()
        child.on_tick = self.on_tick
        return child

    def shrink(self) -> None:
        """Free the memory of preloaded packages. They are loaded again when next needed."""
        for packages in [each for each in self._launchers if each]:
            self._launchers.pop(packages).close()

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()
        shutil.rmtree(self.folder, ignore_errors=True)

    def _start_launcher(self, names: frozenset[str]) -> ForkServer | Spawner:
        packages = [allowed_paths.installed_package(name) for name in sorted(names)]
        settings = {
            "program": str(self._program),
            "confined": self._confined,
            "memory": MEMORY,
            "modules": {name: folder for each in packages for name, folder in each.modules.items()},
            "preload": sorted(name for each in packages for name in each.own_modules),
        }
        if not self._confined:
            return Spawner(settings, self.folder, self.on_tick)
        paths = [str(self.folder), str(self._program), *allowed_paths.python_paths()]
        paths += [path for each in packages for path in each.paths]
        return ForkServer(settings | {"readable": paths}, self.folder, self.on_tick)
