"""The kinds of exercise. Each subfolder is one way of grading, and implements `interface.py`."""
