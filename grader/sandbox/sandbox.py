"""Supplies child processes, each able to import only the requested packages."""

import socket
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from pathlib import Path

from grader.sandbox import allowed_paths
from grader.sandbox.child import Child
from grader.sandbox.launch import ForkServer, ScratchUnavailable, Spawner
from grader.sandbox.scratch import ScratchFolder, TemporaryRoot, remove_abandoned_roots

MEMORY = 512 << 20
"""Bytes that a child may use beyond what it starts with."""
SCRATCH_BYTES = 64 << 20
"""Bytes that may be added to a scratch folder."""
SCRATCH_ENTRIES = 1_000
"""Files and folders that may be added to a scratch folder."""
DEFAULT_ENTRY = "sandbox"


class Sandbox:
    """A source of child processes, each of which works in a scratch folder.

    `program` is the folder of a package. Each child runs its `entry.NAME.serve(receive, send)`.
    `preloaders` is the socket that `start_preloaders` returned in an ancestor of this process.
    """

    def __init__(
        self, program: Path, confined: bool = True, preloaders: socket.socket | None = None
    ) -> None:
        self.on_tick: Callable[[], None] = lambda: None
        """Called regularly while waiting for a child. It may raise, to abandon the work."""
        self.heartbeat: Callable[[], None] = lambda: None
        """Called regularly while waiting for a child to start or to end. It must not raise."""
        self.on_child: Callable[[Child, frozenset[str]], None] = lambda child, packages: None
        """Called with each new child, and the packages that it can import."""
        self.on_caching: Callable[[], None] = lambda: None
        """Call this before running an author's code whose result later requests will reuse."""
        self._program, self._confined, self._preloaders = program, confined, preloaders
        # One for each entry and set of packages, because what is preloaded slows down every fork.
        self._launchers: dict[tuple[str, frozenset[str]], ForkServer | Spawner] = {}
        self._in_use: list[tuple[str, frozenset[str]]] = []
        """The launcher of each open child."""

    @cached_property
    def _root(self) -> TemporaryRoot:
        # Made on first use, so that a full disk is reported as the answer to a request.
        remove_abandoned_roots()
        return TemporaryRoot()

    @property
    def folder(self) -> Path:
        """A folder for the caller's own copy of the provided files. No confined child can read it.

        `provide` may replace it with a new folder.
        """
        return self._root.caller_folder.path

    def provide(self, files: Mapping[str, bytes]) -> None:
        """Set the files that each scratch folder starts with. Call this while no child is open."""
        with _report_disk_errors():
            if not self._root.is_intact():
                # Landlock's rules belong to the old folders, so the fork servers must go too.
                self.close()
                self._root = TemporaryRoot(self._root.path)
            self._root.caller_folder.fill(files)

    def has_lost_files(self) -> bool:
        """True if a folder or a provided file has been removed, as by a cleaner."""
        return "_root" in vars(self) and self._root.has_lost_files()

    @contextmanager
    def scratch(self, extra_files: Mapping[str, bytes] | None = None) -> Iterator[ScratchFolder]:
        """Lend a folder that holds the provided files and `extra_files`, for children to share."""
        with _report_disk_errors():
            folder = self._root.free_folder()
            provided = self._root.caller_folder.files
            folder.fill({**provided, **extra_files} if extra_files else provided)
        folder.users += 1
        try:
            yield folder
        finally:
            folder.users -= 1
            if folder.touched:
                # If this fails, the folder's next use tries again.
                with suppress(OSError):
                    folder.reset()

    def child(
        self,
        packages: Iterable[str] = (),
        folder: ScratchFolder | None = None,
        entry: str = DEFAULT_ENTRY,
    ) -> Child:
        """Return a new process that can import `packages`. The caller must close it.

        It works in `folder`, which `scratch` has lent, or else in a folder of its own.
        """
        wanted = entry, frozenset(packages)
        with ExitStack() as cleanup:
            folder = folder or cleanup.enter_context(self.scratch())
            if wanted not in self._launchers:
                self._launchers[wanted] = self._start_launcher(*wanted, folder)
            child = self._launchers[wanted].take(folder)
            self._in_use.append(wanted)
            cleanup.callback(self._in_use.remove, wanted)
            child.on_tick, child.on_close = self.on_tick, cleanup.pop_all().close
        self.on_child(child, wanted[1])
        return child

    def add_spares(self) -> None:
        """Fork children in advance, to replace those that were used. It is best done when idle."""
        for launcher in self._launchers.values():
            if isinstance(launcher, ForkServer):
                launcher.replace_used()

    def drop_spares(self) -> None:
        """Free the memory of the children that were forked in advance, until more are needed."""
        for launcher in self._launchers.values():
            if isinstance(launcher, ForkServer):
                launcher.drop_spares()

    def shrink(self) -> None:
        """Free the memory of preloaded packages that no child is using, until they are needed."""
        for key in self._launchers.keys() - {(DEFAULT_ENTRY, frozenset()), *self._in_use}:
            self._launchers.pop(key).close()

    def close(self) -> None:
        while self._launchers:
            self._launchers.popitem()[1].close()
        if "_root" in vars(self):
            self._root.remove()

    def _start_launcher(
        self, entry: str, names: frozenset[str], folder: ScratchFolder
    ) -> ForkServer | Spawner:
        packages = [allowed_paths.installed_package(name) for name in sorted(names)]
        preload = sorted(name for each in packages for name in each.own_modules)
        packages += allowed_paths.time_zone_packages()
        settings = {
            "program": str(self._program),
            "entry": entry,
            "confined": self._confined,
            "memory": MEMORY,
            "scratch_bytes": SCRATCH_BYTES,
            "scratch_entries": SCRATCH_ENTRIES,
            "modules": {name: place for each in packages for name, place in each.modules.items()},
            "preload": preload,
        }
        if not self._confined:
            return Spawner(settings, folder, self.heartbeat)
        paths = [str(self._program), *allowed_paths.python_paths()]
        paths += [path for each in packages for path in each.paths]
        settings["readable"] = sorted(paths)
        # A job often needs two children in quick succession. With packages a spare takes more
        # memory, and a second one saves little of the job's time, unless both run at once.
        spares = 1 if names and entry == DEFAULT_ENTRY else 2
        return ForkServer(settings, folder, self.heartbeat, self._preloaders, spares)


@contextmanager
def _report_disk_errors() -> Iterator[None]:
    """Treat a full or vanished temporary folder as an outside failure, which is tried again."""
    try:
        yield
    except OSError as error:
        raise ScratchUnavailable(str(error)) from None
