"""Calculates marks and the gradebook, and stores overrides and comments."""
