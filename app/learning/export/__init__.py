"""Exports a learner's work as a zip file, and a lesson as a Jupyter notebook."""
