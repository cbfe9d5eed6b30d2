"""Finds the dependencies between a page's cells, without running them."""
