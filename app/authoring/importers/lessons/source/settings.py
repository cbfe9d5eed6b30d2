"""Reads the settings of Jupyter Book, MyST and Quarto, from a project's files or front matter."""

import re
from pathlib import Path
from typing import Any

import yaml

from app.authoring.importers.lessons.model import BadPage, Options
from app.course.folder import FLAGS
from app.text import NotText, decode_file

MAX_TEXT_BYTES = 1_000_000
MYST_FILES = ("_toc.yml", "_config.yml", "myst.yml")
QUARTO_FILES = ("_quarto.yml", "_quarto.yaml")
PROJECT_FILES = ("_toc.yml", "myst.yml", *QUARTO_FILES)
CELL_DEFAULTS = ("echo", "include", "eval", "output", "error", "warning", "message", "code-fold")


def read_text(file: Path) -> str:
    """Returns the text of a page or a settings file. Raises BadPage."""
    if file.stat().st_size > MAX_TEXT_BYTES:
        raise BadPage(f"{file} is over the limit of {MAX_TEXT_BYTES // 10**6} MB; split it")
    try:
        return decode_file(file.read_bytes()).with_unix_newlines()
    except NotText as error:
        raise BadPage(f"{file} cannot be read: {error}") from None


def parse_yaml(text: str, name: object, first_line: int = 1) -> Any:
    """Raises BadPage, because settings that cannot be read might have hidden something."""
    try:
        # BaseLoader is safe: it builds only strings, lists and dicts.
        return yaml.load(text, yaml.BaseLoader)
    except (yaml.YAMLError, RecursionError) as error:
        line = first_line + getattr(getattr(error, "problem_mark", None), "line", 0)
        raise BadPage(f"{name}:{line}: this is not valid YAML; correct it") from None


def read_yaml(file: Path) -> Any:
    return parse_yaml(read_text(file), file) if file.is_file() else None


def lookup(settings: Any, *keys: str) -> Any:
    """Returns a nested value, or None."""
    for key in keys:
        settings = settings.get(key) if isinstance(settings, dict) else None
    return settings


def section(settings: Any, *keys: str) -> dict[str, Any]:
    """Returns a nested mapping, or an empty one."""
    found = lookup(settings, *keys)
    return dict(found) if isinstance(found, dict) else {}


def text_of(value: object) -> str:
    return " ".join(value.split()) if isinstance(value, str) else ""


def flag(value: object) -> bool | None:
    """Reads a setting as true or false. Returns None for anything else."""
    if isinstance(value, str):
        return {**FLAGS, "t": True, "f": False}.get(value.casefold())
    return value if isinstance(value, bool) else None


def project_settings(root: Path, page: Path) -> Options:
    """Returns the settings that apply to a page before its own front matter."""
    settings: Options = {}
    folders = [x for x in reversed(page.parents) if x.is_relative_to(root)]
    files = [root / name for name in (*MYST_FILES[1:], *QUARTO_FILES)]
    for file in (*files, *(folder / "_metadata.yml" for folder in folders)):
        settings = with_settings(settings, read_yaml(file))
    return {**settings, "title": ""}


def with_settings(settings: Options, given: Any) -> Options:
    """Adds what one file or front matter sets, under the same names for every tool."""
    sphinx = section(given, "sphinx", "config")
    execute = {**section(given), **section(given, "format", "html"), **section(given, "execute")}
    execute |= section(given, "knitr", "opts_chunk")
    found = {
        "cells": {name: execute[name] for name in CELL_DEFAULTS if name in execute},
        "macros": section(sphinx, "mathjax_config", "TeX", "Macros")
        | section(sphinx, "mathjax3_config", "tex", "macros")
        | section(given, "project", "math")
        | section(given, "math"),
        "substitutions": section(given, "parse", "myst_substitutions")
        | section(sphinx, "myst_substitutions")
        | section(given, "substitutions")
        | section(given, "myst", "substitutions"),
    }
    # MyST-NB's settings for a whole book or page.
    myst_nb = sphinx | {f"nb_{name}": x for name, x in section(given, "mystnb").items()}
    for name, option in (("nb_remove_code_source", "echo"), ("nb_remove_code_outputs", "output")):
        if flag(myst_nb.get(name)):
            found["cells"][option] = False
    stderr = (
        myst_nb.get("nb_output_stderr"),
        execute.get("stderr_output"),
        lookup(given, "settings", "output_stderr"),
        lookup(given, "project", "settings", "output_stderr"),
    )
    if any(text_of(setting).startswith("remove") for setting in stderr):
        found["cells"]["warning"] = False
    return {
        **{name: {**settings.get(name, {}), **values} for name, values in found.items()},
        "title": text_of(lookup(given, "title")),
        "hides_solutions": settings.get("hides_solutions") or flag(sphinx.get("hide_solutions")),
    }


def with_knitr_defaults(settings: Options, defaults: Options) -> Options:
    """Adds what one call of `opts_chunk$set` hides.

    The call applies to the whole page, so one that shows something again is ignored.
    """
    names = ("echo", "include", "warning", "message")
    hiding = {x: False for x in names if not flag(defaults.get(x, True))}
    return {**settings, "cells": {**settings["cells"], **hiding}}


def split_options(text: str, marker: str) -> tuple[dict[str, Any], str]:
    """Splits off the options that open a cell or a directive, such as `#| echo: false`.

    `marker` is a pattern for the start of an option's line.
    """
    found = re.match(rf"\s*((?:[ \t]*(?:{marker}).*(?:\n|$))+)", text)
    if found is None:
        return {}, text
    return parse_options(re.sub(rf"(?m)^[ \t]*(?:{marker}) ?", "", found[1])), text[found.end() :]


def parse_options(text: str) -> dict[str, Any]:
    try:
        if isinstance(options := parse_yaml(text, ""), dict):
            return options
    except BadPage:
        pass
    # Options need not be YAML: a caption may have a colon, and nbdev writes just `hide`.
    pairs = re.findall(r"(?m)(?:^|, *)([\w.-]+) *[:=]? *(\[.*\]|[^,\n]*)", text)
    return {name: value.strip().strip("\"'") for name, value in pairs}
