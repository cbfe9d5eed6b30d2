"""Works out what a page's author hid from readers, and removes what must never be published."""

import re
from dataclasses import dataclass

from app.authoring.importers.lessons.model import Notes, Options, SourcePlace
from app.authoring.importers.lessons.source.settings import flag, lookup, text_of
from app.authoring.importers.markers import (
    SECRET_REGIONS,
    find_markers,
    indent_of,
    is_marker,
    region_markers,
)
from app.authoring.importers.recognition import HIDDEN_TEST, SECRET_TAG
from app.course.notebooks.starter import SECRET_MARK

STUB = "...  # Write your code here."
PRIVATE_TAG = re.compile(r"hide|hidden|.*(?:instructor|teacher).*")
HIDING_ATTRIBUTE = r"(?i:display *: *none|visibility *: *hidden|(?<=\s)hidden(?=[\s=>]))"
"""A pattern for what hides an HTML element."""
NBDEV_HIDE = re.compile(r"\s*# ?hide *$", re.MULTILINE)
SECRET_OPTIONS = ("solution", "solution2", "hide", "hidden")
"""Set by Jupyter's exercise extensions, nbdev and sphinx-exercise."""
MARKERS = (*region_markers(SECRET_REGIONS), "BEGIN QUESTION")
MARKER_START = re.compile(r"(?<![a-z])(?:b[eg]|eb|sta|en|edn|ned)", re.IGNORECASE)
"""Without this, "Part 1 solution" and "find solution" would count as misspelt markers."""


@dataclass(frozen=True)
class Visibility:
    """How a code cell was shown where it was published."""

    shows_code: bool
    shows_output: bool
    shows_stderr: bool
    is_folded: bool
    runs: bool
    raises: bool


def tags_of(options: Options) -> set[str]:
    # jupytext keeps a cell's options as text if they are not valid JSON.
    tags = options.get("tags") or options.get("incorrectly_encoded_metadata")
    names = re.findall(r"[\w:-]+", tags) if isinstance(tags, str) else tags
    found = names if isinstance(names, list) else ()
    return {x.strip().casefold().replace("_", "-") for x in found if isinstance(x, str)}


def removal_reason(options: Options, source: str = "") -> str | None:
    """Describes the sign that a cell of any kind is not for readers, if it has one."""
    tags = sorted(tags_of(options) - {"remove-input", "removeinput"})
    if tag := next((x for x in tags if SECRET_TAG.fullmatch(x) or PRIVATE_TAG.fullmatch(x)), None):
        return f'the tag "{tag}"'
    if flag(options.get("include", True)) is not True:
        return '"include: false"'
    for name in SECRET_OPTIONS:
        if name in options and flag(options[name]) is not False:
            return f'the option "{name}"'
    slide = text_of(lookup(options, "slideshow", "slide_type")).casefold()
    if slide in ("notes", "skip"):
        return f'the slide type "{slide}"'
    if options.get("nbsphinx") == "hidden":
        return '"nbsphinx: hidden"'
    if found := SECRET_MARK.search(source) or HIDDEN_TEST.match(source) or NBDEV_HIDE.match(source):
        return f'"{found[0].strip()}"'
    return None


def visibility(options: Options) -> Visibility:
    tags = {tag.replace("-", "") for tag in tags_of(options)}
    # Any other value of echo, such as a list of lines, hides some of the code.
    echoes = options.get("echo") == "fenced" or flag(options.get("echo", True))
    is_removed = (
        "removeinput" in tags
        or flag(lookup(options, "mystnb", "remove_code_source"))
        or flag(options.get("hideCode"))
        or options.get("hide_input") == ""  # nbdev's directive. With a value, it only folds.
    )
    folds = ("code-fold", "hide_input")
    return Visibility(
        shows_code=bool(echoes) and not is_removed,
        shows_output=not tags & {"removeoutput", "hideoutput", "removestdout"}
        and not flag(lookup(options, "mystnb", "remove_code_outputs"))
        and not flag(options.get("hideOutput"))
        and flag(options.get("output")) is not False
        and options.get("results") != "hide",
        shows_stderr="removestderr" not in tags
        and not text_of(lookup(options, "mystnb", "output_stderr")).startswith("remove")
        and all(flag(options.get(name)) is not False for name in ("warning", "message")),
        is_folded=bool(tags & {"hideinput", "hidecell"})
        or any(flag(options.get(name)) for name in folds)
        or lookup(options, "jupyter", "source_hidden") is True
        or options.get("cellView") == "form",
        runs="skipexecution" not in tags and flag(options.get("eval")) is not False,
        raises="raisesexception" in tags or flag(options.get("error")) is True,
    )


def without_secrets(text: str, place: SourcePlace, notes: Notes) -> str:
    """Blanks each BEGIN … END region of a solution or of hidden tests, keeping the line numbers.

    Raises BadPage if a marker is unpaired or misspelt, since what it marks would be published.
    """
    lines, region, start = text.split("\n"), "", 0
    for index, line in enumerate(lines):
        if region:
            lines[index] = ""
            region = "" if is_marker(line, f"END {region}") else region
        elif region := _opened_region(line):
            start, is_code = index, region == "SOLUTION" and line.lstrip().startswith("#")
            lines[index] = indent_of(line) + STUB if is_code else ""
            notes.hide(place.below(index), f"a region marked BEGIN {region}")
        elif MARKER_START.search(line) and any(find_markers(line, MARKERS)):
            why = f'"{line.strip()[:80]}" looks like a marker that is misspelt or out of place'
            raise notes.refuse(place.below(index), f"it may hold solutions: {why}; correct it")
    if region:
        why = f"it may hold solutions: BEGIN {region} has no END {region}; add it"
        raise notes.refuse(place.below(start), why)
    return "\n".join(lines)


def _opened_region(line: str) -> str:
    names = SECRET_REGIONS if "begin" in line.casefold() else ()
    return next((name for name in names if is_marker(line, f"BEGIN {name}")), "")
