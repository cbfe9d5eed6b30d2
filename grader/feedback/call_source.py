"""Writes recorded calls as Python source that a learner can read, and run after their own code."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.kinds.checks.proxy import RecordedCall
from grader.runtime.calls.codec import Handle
from grader.runtime.messages import MODULE, Call, unpack_arguments

WIDTH = 64
INDENT = "    "


def call_source(
    steps: Sequence[RecordedCall], parameters: Mapping[str, Sequence[str]]
) -> list[str]:
    """Returns the source of each step.

    `parameters` gives the names with which to label the arguments of a call that needs many lines.
    """
    names: dict[Handle, str] = {}
    lines = []
    for index, step in enumerate(steps):
        code = _format_call(step.call, names, parameters.get(step.call.name, ()))
        if index and _is_repeat_for_changes(steps[index - 1].call, step.call):
            code = ""
        elif step is not steps[-1]:
            if step.call.query == "raised":
                code = f"try:\n{_indent(code)}\nexcept Exception:\n{INDENT}pass"
            elif step.is_valid():
                code = _assignment(step.outcome.value, names) + code
        lines.append(code)
    return lines


def _is_repeat_for_changes(one: Call, other: Call) -> bool:
    """Returns True for the same call made for its value and for `changes`. It is shown once."""
    same = one.target == MODULE and one._replace(query=other.query) == other
    return same and {one.query, other.query} == {"value", "changed"}


def _assignment(value: Any, names: dict[Handle, str]) -> str:
    """Returns "name = " if a result holds new objects, and adds those objects to `names`."""
    new = [(handle, path) for handle, path in _find_handles(value, "") if handle not in names]
    if not new:
        return ""
    has_name = isinstance(value, Handle) and value.type_name.isidentifier()
    kind = value.type_name if has_name else "Result"
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind).lower() if kind != kind.lower() else "result"
    taken = {name.partition("[")[0] for name in names.values()}
    name = stem if stem not in taken else f"{stem}{len(taken) + 1}"
    names.update({handle: name + path for handle, path in new})
    return f"{name} = "


def _find_handles(value: Any, path: str) -> Iterator[tuple[Handle, str]]:
    if isinstance(value, Handle):
        yield value, path
    elif isinstance(value, list | tuple) and len(value) < 100:
        for index, item in enumerate(value):
            yield from _find_handles(item, f"{path}[{index}]")


def _format_call(call: Call, names: Mapping[Handle, str], parameters: Sequence[str]) -> str:
    owner = "" if call.target == MODULE else _format_one_line(Handle(call.target, ""), names) + "."
    callee = (owner + call.name).removesuffix(".__call__")
    if call.query == "attribute":
        return callee
    positional, keywords = unpack_arguments(call.arguments)
    arguments = [("", value) for value in positional] + [(f"{k}=", v) for k, v in keywords.items()]
    line = (
        f"{callee}({', '.join(key + _format_one_line(value, names) for key, value in arguments)})"
    )
    if len(line) <= WIDTH:
        return line
    # Name the arguments in comments, since variables could overwrite the learner's own names.
    lines = []
    for index, (key, value) in enumerate(arguments):
        first, *rest = f"{key}{_format_wrapped(value, names)},".split("\n")
        named = not key and index < len(parameters)
        lines += [f"{first}  # {parameters[index]}" if named else first, *rest]
    return f"{callee}(\n{_indent(*lines)}\n)"


def _format_wrapped(value: Any, names: Mapping[Handle, str]) -> str:
    flat = _format_one_line(value, names)
    if len(flat) <= WIDTH - 16 or not isinstance(value, list | tuple | dict):
        return flat
    lines = [""]
    for item in _format_items(value, names):
        if lines[-1] and len(lines[-1]) + len(item) > WIDTH - 10:
            lines.append("")
        lines[-1] += f"{item}, "
    return f"{flat[0]}\n{_indent(*map(str.rstrip, lines))}\n{flat[-1]}"


def _format_one_line(value: Any, names: Mapping[Handle, str]) -> str:
    if isinstance(value, Handle):
        return names.get(value, "...")
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, int) and value.bit_length() > 4000:
        return hex(value)  # Python refuses to write a very long number in decimal.
    if isinstance(value, list):
        return f"[{', '.join(_format_items(value, names))}]"
    if isinstance(value, tuple):
        return f"({', '.join(_format_items(value, names))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(_format_items(value, names))}}}"
    return repr(value)


def _format_items(value: Any, names: Mapping[Handle, str]) -> list[str]:
    if isinstance(value, dict):
        return [
            f"{_format_one_line(key, names)}: {_format_one_line(item, names)}"
            for key, item in value.items()
        ]
    return [_format_one_line(item, names) for item in value]


def _indent(*blocks: str) -> str:
    return "\n".join(INDENT + line for block in blocks for line in block.split("\n"))
