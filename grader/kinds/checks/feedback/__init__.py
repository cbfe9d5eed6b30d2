"""Explains a failed submission, using public cases only."""
