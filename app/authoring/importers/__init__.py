"""Converts teaching material from other tools, for `etude import`.

To add a format, write a module with a `recognises` and an `import_` function, and list it below.
"""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from app.authoring.importers import exercism
from app.authoring.importers.model import Destination, Imported
from app.authoring.importers.notebook import import_notebook
from app.authoring.scaffolds import ScaffoldError

__all__ = ["Destination", "Imported", "import_path"]


class Importer(NamedTuple):
    description: str
    recognises: Callable[[Path], bool]
    import_: Callable[[Path, Destination], Imported]


IMPORTERS = (
    Importer("an Exercism exercise's folder", exercism.recognises, exercism.import_),
    # Last, and tried on any file, because its errors say best why a file cannot be read.
    Importer("a Jupyter notebook", Path.is_file, import_notebook),
)


def import_path(source: Path, destination: Destination) -> Imported:
    """Imports a file or folder with the first importer that recognises it. Raises ScaffoldError."""
    for importer in IMPORTERS:
        if importer.recognises(source):
            return importer.import_(source, destination)
    formats = " or ".join(importer.description for importer in IMPORTERS)
    inner = next((x for x in sorted(source.iterdir()) if exercism.recognises(x)), None)
    hint = f"name each exercise in it, such as {inner}" if inner else f"give {formats}"
    raise ScaffoldError(f"{source} cannot be imported; {hint}.")
