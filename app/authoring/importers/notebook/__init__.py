"""Converts a Jupyter notebook to a lesson, and lists what could not be converted."""

from app.authoring.importers.notebook.importing import import_notebook

__all__ = ["import_notebook"]
