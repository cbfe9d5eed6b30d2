"""Turns a Jupyter notebook into a lesson, and says what had to be left behind."""

from app.authoring.notebook.importing import Imported, import_notebook

__all__ = ["Imported", "import_notebook"]
