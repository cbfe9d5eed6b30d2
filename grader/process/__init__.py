"""Runs the grader in a process of its own, which can be killed if a check hangs."""
