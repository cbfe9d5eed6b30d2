"""Suggests what a learner may have meant. Python's own suggestions differ between versions."""

import re
import sys
from collections.abc import Iterable
from itertools import islice
from types import FrameType, ModuleType

BROWSER_PYTHON_VERSION = (3, 14)
MAX_CANDIDATES = 2_000
FROM_OTHER_LANGUAGES = {"null": "None", "nil": "None", "length": "len"}
METHODS_FROM_OTHER_LANGUAGES = {"push": "append", "add": "append", "trim": "strip"}
USUAL_IMPORTS = {
    "np": "import numpy as np",
    "pd": "import pandas as pd",
    "plt": "import matplotlib.pyplot as plt",
    "numpy": "import numpy",
    **{name: f"import {name}" for name in ("math", "random", "statistics", "heapq", "bisect")},
    **{name: f"import {name}" for name in ("collections", "itertools", "functools", "time")},
    **{name: f"import {name}" for name in ("csv", "json", "os", "re", "sys")},
    **{name: f"from math import {name}" for name in ("sqrt", "log", "exp", "pi", "inf")},
    **{name: f"from collections import {name}" for name in ("Counter", "defaultdict", "deque")},
}


def for_name(name: str, frame: FrameType) -> str:
    """Return a suggestion for a name that is not defined, or ""."""
    if name in USUAL_IMPORTS:
        return f"Did you forget to write {USUAL_IMPORTS[name]}?"
    if name in _attributes(frame.f_locals.get("self")):
        return f"Did you mean self.{name}?"
    known = [*frame.f_locals, *frame.f_globals, *frame.f_builtins]
    suggestion = FROM_OTHER_LANGUAGES.get(name) or _closest(name, known)
    return _did_you_mean(suggestion or _one_letter_off(name, [*frame.f_locals, *frame.f_globals]))


def for_attribute(name: str, owner: object) -> str:
    """Return a suggestion for an attribute that `owner` does not have, or ""."""
    known = _attributes(owner)
    if name in ("length", "size", "len") and "__len__" in known:
        return "Did you mean len(…)?"
    foreign = METHODS_FROM_OTHER_LANGUAGES.get(name)
    return _did_you_mean(foreign if foreign in known else _closest(name, known)) or _version_hint(
        owner
    )


def _version_hint(owner: object) -> str:
    """Point out that a standard module may have more names in the browser's newer Python."""
    module = getattr(owner, "__name__", "") if type(owner) is ModuleType else ""
    if module not in sys.stdlib_module_names or sys.version_info >= BROWSER_PYTHON_VERSION:
        return ""
    major, minor, *_ = sys.version_info
    return f"If it works in your browser, it is too new: the server has Python {major}.{minor}."


def for_key(key: object, code: str, frame: FrameType) -> str:
    """Return a suggestion for a missing key from the dictionaries in the failing line, or ""."""
    if not isinstance(key, str):
        return ""
    variables = {**frame.f_globals, **frame.f_locals}
    named = [variables.get(name) for name in re.findall(r"(\w+)\s*\[", code)]
    keys = (k for table in named if isinstance(table, dict) for k in dict.keys(table))
    closest = _closest(key, keys)
    return _did_you_mean(closest and repr(closest))


def for_module(name: str) -> str:
    """Return a suggestion for a module that cannot be found, or ""."""
    return _did_you_mean(_closest(name, [*sys.stdlib_module_names, "numpy", "sklearn"]))


def _attributes(owner: object) -> list[str]:
    try:
        return dir(owner)
    except Exception:  # The learner may have written this __dir__.
        return []


def _closest(word: str, candidates: Iterable[object]) -> str | None:
    from difflib import get_close_matches  # Slow to import, and most runs have no error.

    words = [c for c in islice(candidates, MAX_CANDIDATES) if isinstance(c, str) and c != word]
    # Reversed, so that if two names differ only in case, the one in the inner scope is kept.
    by_lower_case = {c[:100].lower(): c for c in reversed(words) if not c.startswith("_")}
    matches = get_close_matches(word[:100].lower(), by_lower_case, n=1, cutoff=0.74)
    return by_lower_case[matches[0]] if matches else None


def _one_letter_off(word: str, candidates: Iterable[object]) -> str | None:
    """Return a candidate that differs by one letter, or by two swapped letters.

    `_closest` misses these in short names, where one letter is a large share of the name.
    """
    if len(word) < 2:
        return None
    for other in islice(candidates, MAX_CANDIDATES):
        if isinstance(other, str) and len(other) == len(word) and not other.startswith("_"):
            differences = sum(a != b for a, b in zip(word, other, strict=True))
            if differences == 1 or (differences == 2 and sorted(word) == sorted(other)):
                return other
    return None


def _did_you_mean(suggestion: str | None) -> str:
    return f"Did you mean {suggestion}?" if suggestion else ""
