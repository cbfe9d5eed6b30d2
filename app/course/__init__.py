"""Loads a folder of Markdown and Python as an immutable Course. Uses no database."""

from app.course.errors import CourseError
from app.course.loading import CourseReader, LoadResult, load_course, read_course
from app.course.model import Course

__all__ = ["Course", "CourseError", "CourseReader", "LoadResult", "load_course", "read_course"]
