"""Calls the learner's functions, and encodes, compares and formats the results."""
