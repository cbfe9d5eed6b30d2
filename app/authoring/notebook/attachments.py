"""What travels with a notebook's text: its pictures and data, and the list of what cannot."""

import base64
import binascii
import hashlib
import os
import posixpath
from pathlib import Path

from app.course.folder import is_private

EXTENSIONS = {
    "image/png": "png",
    "image/jpeg": "jpg",
    "image/gif": "gif",
    "image/webp": "webp",
    "image/svg+xml": "svg",
}


class NotebookAssets:
    def __init__(self, notebook: Path) -> None:
        self.origin = notebook.resolve().parent
        self.files: dict[str, bytes] = {}
        """By their names relative to the lesson."""
        self.modules: set[str] = set()
        """What the cells import from packages."""
        self.left_behind: list[str] = []
        self.cell = 0

    def leave(self, what: str) -> None:
        self.left_behind.append(f"cell {self.cell}: {what}")

    def note_import(self, module: str) -> None:
        if module == "IPython":
            self.leave("IPython; display() needs no import here, and the rest needs Jupyter")
        elif (self.origin / f"{module}.py").is_file() or any(self.origin.glob(f"{module}/*.py")):
            # To install a package of that name would be to run a stranger's code.
            self.leave(f"your own module {module}; copy what the lesson needs into a cell")
        else:
            self.modules.add(module)

    def picture(self, data: bytes, extension: str) -> str:
        """Named for its content, so that pictures from different notebooks never collide."""
        name = f"images/{hashlib.sha256(data).hexdigest()[:12]}.{extension}"
        self.files[name] = data
        return name

    def encoded_picture(self, kind: str, encoded: str) -> str | None:
        """Notebooks hold SVG as text or in base64, and other pictures always in base64."""
        try:
            data = encoded.encode() if "<" in encoded else base64.b64decode(encoded)
        except (binascii.Error, ValueError):
            return None
        return self.picture(data, EXTENSIONS[kind]) if kind in EXTENSIONS else None

    def read(self, name: str) -> bytes | None:
        """A file in the notebook's folder. It will be served, so nothing else may be reached."""
        path = self.origin / name
        if is_private(posixpath.normpath(name)) or not os.path.isfile(path):  # noqa: PTH113
            return None
        return path.read_bytes() if path.resolve().is_relative_to(self.origin) else None

    def take(self, name: str) -> bool:
        """Brings a file along under the same name."""
        data = None if posixpath.isabs(name) else self.read(name)
        if data is not None:
            self.files[posixpath.normpath(name)] = data
        return data is not None
