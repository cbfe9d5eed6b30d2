"""Finds which cells depend on which, without running them."""
