"""Converts a Jupyter notebook to a lesson, and lists what could not be converted."""

from app.authoring.notebook.importing import Imported, import_notebook

__all__ = ["Imported", "import_notebook"]
