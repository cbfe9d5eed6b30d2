"""Where the course, migrations and built assets that ship with Etude are."""

from pathlib import Path


def bundled(name: str = "") -> Path:
    """A shipped folder, such as "migrations" or "static/dist"; with no name, the course."""
    package = Path(__file__).resolve().parent
    in_checkout = (package.parent / "hatch_build.py").is_file()
    return (package.parent if in_checkout else package / "_bundled") / name
