"""Makes the tests' imports of the code under test happen in the code's own process."""

import builtins
import importlib
import sys
from collections.abc import Collection, Mapping
from importlib.machinery import ModuleSpec
from types import CodeType, ModuleType
from typing import Any

from ..modules import MemoryImporter, install_modules
from . import names
from .connection import Connection
from .proxies import is_proxy

StarNames = dict[str, dict[str, names.Name | None]]
"""For each module, what `import *` gives. What it took from a library has its name there."""


class ProxyImporter(MemoryImporter):
    """Gives the tests a proxy for each of `files` that is in one of the top-level `modules`.

    `star_names` come from the solution. If the learner chose them, `import *` could replace the
    tests' own `sorted` or `math`. Modules that are missing from it are added.
    """

    def __init__(
        self,
        connection: Connection,
        files: Mapping[str, str],
        modules: Collection[str],
        star_names: StarNames,
        is_trusted: bool,
    ) -> None:
        super().__init__(files)
        self._connection, self._modules = connection, modules
        self._star_names, self._is_trusted = star_names, is_trusted
        self._just_created: set[str] = set()
        forget_modules(modules)

    def find_spec(self, name: str, *_: object) -> ModuleSpec | None:
        return super().find_spec(name) if name.partition(".")[0] in self._modules else None

    def create_module(self, spec: ModuleSpec) -> ModuleType:
        # A second import means that the tests took the module out of sys.modules, to run it again.
        module = self._connection.request("import", spec.name, spec.name in self._imported)
        if not (is_proxy(module) and isinstance(module, ModuleType)):
            raise ImportError(f"{spec.name} is not a module")
        self._imported.add(spec.name)
        self._just_created.add(spec.name)
        module.__name__ = spec.name
        return module

    def exec_module(self, module: ModuleType) -> None:
        name = module.__name__
        if name not in self._just_created:
            self._connection.request("reload", name)
        self._just_created.discard(name)
        if self._is_trusted and name not in self._star_names:
            self._star_names[name] = dict(self._connection.request("star_names", name))
        public, present = self._star_names.get(name, {}), set(dir(module))
        own = [key for key, library in public.items() if key in present and not library]
        module.__all__ = own  # type: ignore[attr-defined]
        # What the solution took from a library comes from this process's copy of the library.
        for key, library in public.items():
            if library and library[0] in sys.modules:
                vars(builtins).setdefault(key, names.import_name(*library))

    def get_code(self, name: str) -> CodeType:
        """Returns code for `runpy.run_module`, which has this importer run the module."""
        return compile(f"globals().update(__loader__.run({name!r}, __name__))", name, "exec")

    def run(self, name: str, run_name: str) -> dict[str, Any]:
        found = dict(self._connection.request("run_module", name, run_name))
        return {key: x for key, x in found.items() if type(key) is str and key[:2] != "__"}


def forget_modules(modules: Collection[str]) -> None:
    """Lets an exercise's module have the name of one that is already imported, such as `queue`."""
    for name in modules:
        sys.modules.pop(name, None)


def serve_imports(connection: Connection, files: Mapping[str, str]) -> None:
    """Sets up the process of the code under test."""
    importer = install_modules(files)

    def checked(name: str) -> str:
        if not importer.find_spec(name):
            raise ModuleNotFoundError(f"No module named {name!r}")
        return name

    def import_module(name: str, again: bool) -> ModuleType:
        if again:
            sys.modules.pop(checked(name), None)
        return importlib.import_module(checked(name))

    def reload(name: str) -> None:
        importlib.reload(sys.modules[checked(name)])

    def run_module(name: str, run_name: str) -> tuple[tuple[str, Any], ...]:
        path = str((importer.find_spec(checked(name)) or ModuleSpec("", None)).origin)
        namespace = {"__name__": run_name, "__file__": path}
        exec(compile(files[path], path, "exec", dont_inherit=True), namespace)
        return tuple((key, x) for key, x in namespace.items() if not key.startswith("_"))

    def star_names(name: str) -> tuple[tuple[str, names.Name | None], ...]:
        namespace = vars(sys.modules[checked(name)])
        public = namespace.get("__all__", [key for key in namespace if not key.startswith("_")])
        return tuple((key, names.library_name(namespace.get(key))) for key in public)

    connection.operations |= {
        "import": import_module,
        "reload": reload,
        "run_module": run_module,
        "star_names": star_names,
    }
