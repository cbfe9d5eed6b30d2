"""Regrading: run stored submissions again, see what that would change, and then apply it."""
