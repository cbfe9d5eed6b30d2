"""What the code may use of an object that a check has made and passed to it.

The object stays in the grading process, which is not confined. So the code reaches only what the
author wrote: no private attribute, and nothing inherited from a library's class.
"""

from types import SimpleNamespace

from grader.runtime.calls.operators import ARITHMETIC, COMPARISONS

AUTHOR_MODULES = "exercise."
"""The prefix of the module names of `check.py` and its helpers."""

_PROTOCOLS = "bool contains delitem getitem hash iter len repr setitem str"
SPECIAL_METHODS = [f"__{name}__" for name in (*_PROTOCOLS.split(), *COMPARISONS, *ARITHMETIC)]


def is_authors_instance(value: object) -> bool:
    return type(value) is SimpleNamespace or _is_authors_class(type(value))


def special_methods(instance: object) -> list[str]:
    return [name for name in SPECIAL_METHODS if callable(_class_member(instance, name))]


def is_exposed(instance: object, name: str) -> bool:
    if name.startswith("_"):
        return name in special_methods(instance)
    return name in getattr(instance, "__dict__", ()) or _class_member(instance, name) is not None


def public_values(instance: object) -> dict[str, object]:
    found = getattr(instance, "__dict__", {})
    return {name: value for name, value in found.items() if not name.startswith("_")}


def _is_authors_class(kind: type) -> bool:
    return kind.__module__.startswith(AUTHOR_MODULES)


def _class_member(instance: object, name: str) -> object:
    classes = filter(_is_authors_class, type(instance).__mro__)
    return next((vars(each)[name] for each in classes if name in vars(each)), None)
