"""Lets tests reach the code by its file name, although it is not on the disk.

They can read a file, or run it with `runpy.run_path` or `importlib`. Running it goes through the
importer, so it happens in whichever process holds the code.
"""

import builtins
import importlib.util
import io
import os
import runpy
from typing import Any

from ..modules import MemoryImporter
from .data_files import absolute_path, open_in_memory


class CodeFiles:
    def __init__(self, importer: MemoryImporter) -> None:
        self._importer = importer
        self._paths = {absolute_path(path): path for path in importer.files}
        self.was_read = False
        self._real_open, self._real_run_path = builtins.open, runpy.run_path
        self._real_find_spec = importlib.util.spec_from_file_location
        builtins.open = io.open = self._open
        runpy.run_path = self._run_path
        importlib.util.spec_from_file_location = self._find_spec

    def run_source(self, source: str, run_name: str) -> dict[str, Any] | None:
        """Runs the file that has this source, and returns its names. None if there is none."""
        files = self._importer.files
        path = next((path for path in files if files[path] == source), None)
        return runpy.run_module(_module_name(path), run_name=run_name) if path else None

    def _find(self, file: Any) -> str | None:
        is_path = isinstance(file, str | os.PathLike)
        return self._paths.get(absolute_path(file)) if is_path else None

    def _open(self, file: Any, mode: str = "r", *more: Any, **options: Any) -> Any:
        if not (path := self._find(file)) or not set(mode) <= set("rbt"):
            return self._real_open(file, mode, *more, **options)
        self.was_read = True
        return open_in_memory(self._importer.files[path].encode(), file, mode, *more, **options)

    def _run_path(self, path_name: Any, init_globals: Any = None, run_name: Any = None) -> Any:
        if not (path := self._find(path_name)):
            return self._real_run_path(path_name, init_globals, run_name)
        return runpy.run_module(_module_name(path), init_globals, run_name or "<run_path>")

    def _find_spec(self, name: str, location: Any = None, **options: Any) -> Any:
        if not (path := self._find(location)):
            return self._real_find_spec(name, location, **options)
        return self._importer.find_spec(_module_name(path))


def _module_name(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
