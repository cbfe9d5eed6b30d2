"""Locates the course, migrations and built assets that ship with Etude."""

from pathlib import Path


def bundled(name: str = "") -> Path:
    """Returns the path of a shipped file or folder, such as "migrations" or "static/dist".

    With no name, returns the root of the bundled course.
    """
    package = Path(__file__).resolve().parent
    in_checkout = (package.parent / "hatch_build.py").is_file()
    return (package.parent if in_checkout else package / "_bundled") / name
