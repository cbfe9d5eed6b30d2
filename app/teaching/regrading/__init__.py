"""Regrading: runs stored submissions again, previews the changes, and applies them."""
