"""Reads an exercise's folder: the statement and hints for the page, and the code for the grader."""

from app.course.exercises.layout import SLUG, find_exercises
from app.course.exercises.reading import read_exercise
from app.course.exercises.sources import read_modules

__all__ = ["SLUG", "find_exercises", "read_exercise", "read_modules"]
