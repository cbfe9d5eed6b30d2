"""`course.toml`: the course's title, its packages, the order of its paths, and its renames."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from packaging.utils import canonicalize_name

from app.course.errors import suggest_name
from app.course.folder import Folder
from app.course.model import Rename
from app.course.renames import BadRename, parse_rename

FILE = "course.toml"
DEFAULT_PACKAGES = ["numpy", "scikit-learn"]
FORMS = {
    "title": 'title = "My title"',
    "packages": 'packages = ["numpy"]',
    "paths": "[paths.NAME]",
    "renamed": "[[renamed]]",
}

T = TypeVar("T")


@dataclass(frozen=True)
class CourseSettings:
    title: str
    packages: tuple[str, ...]
    path_titles: Mapping[str, str]
    """In the order that the paths are to be shown; empty where none is given."""
    renames: tuple[tuple[Rename, ...], ...]
    source: str

    def line_of(self, text: str) -> int:
        return _line_of(text, self.source)


def title_from(name: str) -> str:
    words = re.sub(r"[-_]+", " ", name).strip()
    return words[:1].upper() + words[1:]


def read_settings(folder: Folder) -> CourseSettings:
    source = (folder.text(FILE) if folder.is_file(FILE) else None) or ""
    try:
        values = tomllib.loads(source)
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        line = re.search(r"line (\d+)", place)
        last = source.rstrip().count("\n") + 1
        cure = 'a setting looks like: title = "My course"'
        folder.fault(FILE, int(line[1]) if line else last, f"not valid TOML ({cause}); {cure}")
        values = {}
    top = TomlTable(folder, source, values, ("title", "packages", "paths", "renamed"))
    paths = TomlTable(folder, source, top.get("paths", {}))
    steps: list[object] = top.get("renamed", [])
    return CourseSettings(
        title=top.get("title", "") or title_from(folder.root.name),
        packages=tuple(canonicalize_name(str(x)) for x in top.get("packages", DEFAULT_PACKAGES)),
        path_titles={
            key: TomlTable(folder, source, paths.get(key, {}), ("title",)).get("title", "")
            for key in paths.values
        },
        renames=tuple(tuple(_renames(top, step)) for step in steps),
        source=source,
    )


@dataclass(frozen=True)
class TomlTable:
    """A TOML table whose wrong names and types become faults."""

    folder: Folder
    source: str
    values: dict[str, Any]
    known: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name in self.values.keys() - self.known if self.known else ():
            cure = suggest_name(name, self.known, f"the settings here are: {', '.join(self.known)}")
            self.fault(name, f'unknown setting "{name}"; {cure}')

    def fault(self, near: str, message: str) -> None:
        self.folder.fault(FILE, _line_of(near, self.source), message)

    def get(self, name: str, default: T) -> T:
        value = self.values.get(name, default)
        if isinstance(value, type(default)):
            return value
        form = FORMS.get(name, f"[paths.{name}]")
        self.fault(name, f'"{name}" is in the wrong form; write it as {form}')
        return default


def _line_of(text: str, source: str) -> int:
    found = re.search(rf"^[^#\n]*?(?<!\w){re.escape(text)}(?!\w)", source, re.MULTILINE)
    return source.count("\n", 0, found.start()) + 1 if found else 1


def _renames(top: TomlTable, step: object) -> Iterator[Rename]:
    if not isinstance(step, dict):
        top.fault("renamed", 'write [[renamed]], then lines of "old" = "new"')
        return
    for old, new in step.items():
        try:
            yield parse_rename(old, new)
        except BadRename as error:
            top.fault(old, str(error))
