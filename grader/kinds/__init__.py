"""The kinds of exercise. Each is one way of grading, behind a common interface."""
