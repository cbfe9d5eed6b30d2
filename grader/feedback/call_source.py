"""A transcript as Python that a learner can read, and run after their own code."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.kinds.checks.proxy import RecordedCall
from grader.runtime.calls.codec import Handle
from grader.runtime.calls.session import MODULE, Call, unpack_arguments

WIDTH = 64
INDENT = "    "


def call_source(
    steps: Sequence[RecordedCall], parameters: Mapping[str, Sequence[str]]
) -> list[str]:
    """The code of each step. `parameters` names the arguments of a call too long for one line."""
    names: dict[Handle, str] = {}
    lines = []
    for at, step in enumerate(steps):
        code = _call(step.call, names, parameters.get(step.call.name, ()))
        if at and _asked_twice(steps[at - 1].call, step.call):
            code = ""
        elif step is not steps[-1]:
            if step.call.want == "raised":
                code = f"try:\n{_indented(code)}\nexcept Exception:\n{INDENT}pass"
            elif step.is_readable():
                code = _kept(step.outcome.value, names) + code
        lines.append(code)
    return lines


def _asked_twice(one: Call, other: Call) -> bool:
    """Once for a function's answer and once for whether it changes its arguments: one line."""
    same = one.target == MODULE and one._replace(want=other.want) == other
    return same and {one.want, other.want} == {"value", "changed"}


def _kept(value: Any, names: dict[Handle, str]) -> str:
    """The assignment that keeps any new objects in a result."""
    new = [(handle, path) for handle, path in _handles(value, "") if handle not in names]
    if not new:
        return ""
    kind = value.kind if isinstance(value, Handle) and value.kind.isidentifier() else "Result"
    stem = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", kind).lower() if kind != kind.lower() else "result"
    taken = {name.partition("[")[0] for name in names.values()}
    name = stem if stem not in taken else f"{stem}{len(taken) + 1}"
    names.update({handle: name + path for handle, path in new})
    return f"{name} = "


def _handles(value: Any, path: str) -> Iterator[tuple[Handle, str]]:
    if isinstance(value, Handle):
        yield value, path
    elif isinstance(value, list | tuple) and len(value) < 100:
        for index, item in enumerate(value):
            yield from _handles(item, f"{path}[{index}]")


def _call(call: Call, names: Mapping[Handle, str], parameters: Sequence[str]) -> str:
    owner = "" if call.target == MODULE else _flat(Handle(call.target, ""), names) + "."
    callee = (owner + call.name).removesuffix(".__call__")
    if call.want == "attribute":
        return callee
    positional, keywords = unpack_arguments(call.arguments)
    arguments = [("", value) for value in positional] + [(f"{k}=", v) for k, v in keywords.items()]
    line = f"{callee}({', '.join(key + _flat(value, names) for key, value in arguments)})"
    if len(line) <= WIDTH:
        return line
    # Comments name the arguments, since variables might replace the learner's own names.
    lines = []
    for index, (key, value) in enumerate(arguments):
        first, *rest = f"{key}{_wrapped(value, names)},".split("\n")
        named = not key and index < len(parameters)
        lines += [f"{first}  # {parameters[index]}" if named else first, *rest]
    return f"{callee}(\n{_indented(*lines)}\n)"


def _wrapped(value: Any, names: Mapping[Handle, str]) -> str:
    flat = _flat(value, names)
    if len(flat) <= WIDTH - 16 or not isinstance(value, list | tuple | dict):
        return flat
    lines = [""]
    for item in _items(value, names):
        if lines[-1] and len(lines[-1]) + len(item) > WIDTH - 10:
            lines.append("")
        lines[-1] += f"{item}, "
    return f"{flat[0]}\n{_indented(*map(str.rstrip, lines))}\n{flat[-1]}"


def _flat(value: Any, names: Mapping[Handle, str]) -> str:
    if isinstance(value, Handle):
        return names.get(value, "...")
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    if isinstance(value, int) and value.bit_length() > 4000:
        return hex(value)  # Python refuses to write a very long number in decimal.
    if isinstance(value, list):
        return f"[{', '.join(_items(value, names))}]"
    if isinstance(value, tuple):
        return f"({', '.join(_items(value, names))}{',' * (len(value) == 1)})"
    if isinstance(value, dict):
        return f"{{{', '.join(_items(value, names))}}}"
    return repr(value)


def _items(value: Any, names: Mapping[Handle, str]) -> list[str]:
    if isinstance(value, dict):
        return [f"{_flat(key, names)}: {_flat(item, names)}" for key, item in value.items()]
    return [_flat(item, names) for item in value]


def _indented(*blocks: str) -> str:
    return "\n".join(INDENT + line for block in blocks for line in block.split("\n"))
