"""Loads a course once, however many tests write the same files into folders of their own."""

from dataclasses import replace

from app.bundled import bundled
from app.cli.common import load_courses

_courses_by_content = {}


def load_courses_once(folders):
    """Like `load_courses`. The tests can share the result because a `Course` is immutable."""
    key = tuple(map(describe_folder, folders))
    if key not in _courses_by_content:
        _courses_by_content[key] = load_courses(folders)
    courses = zip(_courses_by_content[key], folders)
    return [replace(course, root=folder.resolve()) for course, folder in courses]


def describe_folder(folder):
    """Returns all that loading depends on: the folder's name, and its files, folders and links."""
    if folder.resolve() == bundled():
        return "bundled"  # No test edits it, and it shares its folder with the whole checkout.
    entries = frozenset(
        (path.relative_to(folder), path.is_symlink() and path.readlink(), read_file(path))
        for path in folder.rglob("*")
    )
    return folder.resolve().name, entries


def read_file(path):
    return path.read_bytes() if path.is_file() else None
