"""The errors that authors meet in a `check.py`, where Python's words name our own classes."""

import re

import grader
from grader.runtime.calls.codec import NotPlain

HINTS = {
    r"'Proxy'": "an object stays in the sandbox, so call the method by name, as in x.__len__()",
    r"'Method'": 'call it or, to read a value, use attribute(…, "NAME")',
    r"'Rng' object has no": "rng is a random.Random; seed numpy's from rng.getrandbits(32)",
    r"^check\(\) got an": "it takes cases, weight, tolerance, seconds, expect and slowdown",
    r"'__file__' is not defined": "open a data file by its name alone",
}


def with_hint(problem: BaseException) -> str:
    if isinstance(problem, NotPlain):
        return str(problem)
    cure = next((cure for sign, cure in HINTS.items() if re.search(sign, str(problem))), "")
    if isinstance(problem, NameError) and problem.name in grader.__all__:
        cure = f"add `from grader import {problem.name}`"
    return f"{type(problem).__name__}: {problem}; {cure}".removesuffix("; ")
