"""Makes a submission's files importable from memory, so that they need no folder on disk."""

import linecache
import sys
from collections.abc import Mapping
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any


class MemoryImporter:
    """Finds modules and packages among some files, given as the source of each by path."""

    def __init__(self, files: Mapping[str, str]) -> None:
        self.files = files
        self._imported: set[str] = set()

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        base = name.replace(".", "/")
        paths = (f"{base}/__init__.py", f"{base}.py")
        path = next((each for each in paths if each in self.files), None)
        # As on disk, a folder with no __init__.py is a package too.
        if path is None and not any(each.startswith(f"{base}/") for each in self.files):
            return None
        loader: Any = self
        spec = ModuleSpec(name, loader, origin=path, is_package=path != f"{base}.py")
        spec.has_location = path is not None
        return spec

    def create_module(self, spec: ModuleSpec) -> ModuleType | None:
        """Leaves Python to create the module in the usual way."""

    def exec_module(self, module: ModuleType) -> None:
        self._imported.add(module.__name__)
        if module.__spec__ and module.__spec__.origin:
            exec(self.get_code(module.__spec__.name), vars(module))

    def get_code(self, name: str) -> CodeType:
        """Compiles a module. `runpy` calls this too."""
        path = str(getattr(self.find_spec(name), "origin", None))
        return compile(self.files[path], path, "exec", dont_inherit=True)

    def uninstall(self) -> None:
        """Stops finding these files, and forgets the modules that were imported from them."""
        sys.meta_path[:] = [finder for finder in sys.meta_path if finder is not self]
        for name in self._imported:
            sys.modules.pop(name, None)


def install_modules(files: Mapping[str, str]) -> MemoryImporter:
    """Makes the files importable, ahead of any other module that is not imported yet."""
    for path, source in files.items():
        linecache.cache[path] = (len(source), None, source.splitlines(True), path)
    importer = MemoryImporter(files)
    sys.meta_path.insert(0, importer)
    return importer
