"""Runs a lesson's cells and captures their text, charts and sliders."""
