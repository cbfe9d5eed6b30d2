"""Imports test modules and their helpers from memory, and keeps the disk out of all imports."""

import ast
import linecache
import sys
from collections.abc import Callable, Mapping
from importlib import import_module
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from ..modules import MemoryImporter
from .recording import SolutionRecording

PACKAGE = "tests"


class TestImporter(MemoryImporter):
    """Finds each file as `helpers`, and also as `tests.helpers`, since suites use both forms."""

    def __init__(
        self,
        sources: Mapping[str, str],
        recording: SolutionRecording,
        rewrite: Callable[[ast.Module, bytes, str], None] | None,
    ) -> None:
        self.sources, self._recording, self._rewrite = sources, recording, rewrite
        self._folder = Path.cwd()
        self._paths = {path.rpartition("/")[2]: path for path in sources}
        self._paths |= {prefix + path: path for prefix in ("", f"{PACKAGE}/") for path in sources}
        super().__init__({alias: sources[path] for alias, path in self._paths.items()})
        for path, source in sources.items():
            linecache.cache[path] = (len(source), None, source.splitlines(True), path)
        self.globals: dict[str, Any] = {}
        """Names that every test module starts with."""

    def import_file(self, path: str) -> ModuleType:
        package = f"{PACKAGE}." if "__init__.py" in self.sources else ""
        return import_module(package + path.removesuffix(".py").replace("/", "."))

    def exec_module(self, module: ModuleType) -> None:
        if module.__spec__ and module.__spec__.origin:
            path = self._paths[module.__spec__.origin]
            vars(module).update(self.globals, __file__=f"{self._folder}/{path}")
            if path not in self._recording.compiled:
                self._recording.compiled[path] = self._compile(path)
            exec(self._recording.compiled[path], vars(module))

    def _compile(self, path: str) -> Any:
        tree = ast.parse(self.sources[path], path)
        if self._rewrite:
            self._rewrite(tree, self.sources[path].encode(), path)
        return compile(tree, path, "exec", dont_inherit=True)


class SubmoduleFinder(PathFinder):
    """Ignores `sys.path`. Test files often add their own folder, where the code can write."""

    @classmethod
    def find_spec(cls, fullname: str, path: Any = None, target: Any = None) -> Any:
        return super().find_spec(fullname, path, target) if path else None


def ignore_sys_path() -> None:
    sys.meta_path[sys.meta_path.index(PathFinder)] = SubmoduleFinder
