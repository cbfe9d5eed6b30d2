"""Exercises that are graded by the seeded checks in a `check.py`."""
