"""What an exercise's `check.py` uses. `grader/__init__.py` exports the public names."""
