"""Prepares the files of an exercise's examples/ folder to be shown below its statement."""

from typing import NamedTuple

from app.course.markdown.links import file_url
from grader.exercise import Exercise, is_test_file

MAX_SHOWN_CHARACTERS = 30_000


class ExampleFile(NamedTuple):
    name: str
    text: str | None = None
    """None for a data file, which has a `url` instead."""
    output: str | None = None
    """What a program prints, if this is its input and the author has written that down."""
    url: str = ""


def example_files(exercise: Exercise) -> list[ExampleFile]:
    examples, shown = exercise.examples, []
    for name, content in examples.items():
        if name.endswith(".in"):
            output = examples.get(f"{name.removesuffix('.in')}.out")
            shown.append(
                ExampleFile(name, _text(content), None if output is None else _text(output))
            )
        elif name.endswith(".py") or is_test_file(name, content):
            shown.append(ExampleFile(name, _text(content)))
        elif not name.endswith(".out"):
            url = file_url(f"exercises/{exercise.slug}/examples/{name}")
            shown.append(ExampleFile(name, url=url))
    return shown


def _text(content: bytes) -> str:
    text = content.decode().rstrip("\n")
    return text[:MAX_SHOWN_CHARACTERS] + "\n…" * (len(text) > MAX_SHOWN_CHARACTERS)
