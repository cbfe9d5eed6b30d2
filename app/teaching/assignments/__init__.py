"""Assignments: their exercises, deadlines, extensions and submission rules."""
