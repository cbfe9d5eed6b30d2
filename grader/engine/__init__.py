"""Grades a submission: chooses its sandbox, runs it there and builds the report."""
