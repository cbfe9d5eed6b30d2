"""Describes an exception in words that a beginner can follow."""
