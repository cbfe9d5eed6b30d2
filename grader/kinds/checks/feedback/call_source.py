"""Writes recorded calls as Python source that a learner can read, and run after their own code."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain, count
from typing import Any

from grader.api.callbacks import Callbacks
from grader.api.transcript import RecordedCall
from grader.kinds.checks.feedback.value_source import INDENT, WIDTH, ValueWriter, indent
from grader.kinds.checks.suite import CHECK, Suite
from grader.runtime.calls.arguments import unpack_arguments
from grader.runtime.calls.operators import ARITHMETIC, OPERATORS
from grader.runtime.calls.values import Handle
from grader.runtime.messages import BUILTINS, MODULE, Call, Raised, Returned

IN_PLACE = {f"i{name}" for name in ARITHMETIC}


def call_source(steps: Sequence[RecordedCall], suite: Suite, callbacks: Callbacks) -> list[str]:
    """Returns the source of each step. It is empty for a step that need not be shown."""
    helpers = {f"../{name}.py": source for name, source in suite.exercise.helpers.items()}
    writer = ValueWriter(callbacks, {CHECK: suite.exercise.check, **helpers})
    lines = [""] * len(steps)
    shown = list(_steps_to_show(steps))
    for index, step in shown:
        call = step.call
        code = _format_call(call, writer, suite.solution.parameters.get(call.name, ()))
        if call.query == "attribute" and _names_function_or_class(step):
            writer.names.setdefault(step.outcome.value, code)
            code = code if index == shown[-1][0] else ""
        elif call.target == BUILTINS and call.name in IN_PLACE:
            _name_result_as_operand(step, writer.names)
        elif index != shown[-1][0]:
            if call.query in ("raised", "exception") or isinstance(step.reply, Raised):
                code = f"try:\n{indent(code)}\nexcept Exception:\n{INDENT}pass"
            elif step.is_valid() and call.query in ("value", "attribute"):
                code = _assignment(step.outcome.value, writer.names) + code
        lines[index] = "\n".join([*writer.take_setup(), code])
    return lines


def _steps_to_show(steps: Sequence[RecordedCall]) -> Iterator[tuple[int, RecordedCall]]:
    """Leaves out repeats and Python's own probes, and shows a whole iteration as one `list`."""
    index = 0
    while index < len(steps):
        step = steps[index]
        if end := _end_of_iteration(steps, index):
            yield end, RecordedCall(step.call._replace(name="list"), Returned("null"))
            index = end
        elif not (index and _is_repeat_for_changes(steps[index - 1].call, step.call)):
            is_probe = _operator(step) == "len" and isinstance(step.reply, Raised)
            if not is_probe or step is steps[-1]:
                yield index, step
        index += 1


def _names_function_or_class(step: RecordedCall) -> bool:
    value = step.outcome.value if step.is_valid() else None
    return isinstance(value, Handle) and value.type_name.endswith(
        ("function", "type", "Type", "Meta")
    )


def _operator(step: RecordedCall) -> str:
    return step.call.name if step.call.target == BUILTINS else ""


def _end_of_iteration(steps: Sequence[RecordedCall], start: int) -> int | None:
    """Returns the last step of an uninterrupted iteration over plain data, if one starts here."""
    if _operator(steps[start]) != "iter":
        return None
    for index in range(start + 1, len(steps)):
        step = steps[index]
        if _operator(step) not in ("next", "len") or step.has_objects:
            break
        if _operator(step) == "next" and not isinstance(step.reply, Returned):
            return index
    return None


def _name_result_as_operand(step: RecordedCall, names: dict[Handle, str]) -> None:
    """After `a += b`, the name `a` stands for the result."""
    [operand, _], _ = unpack_arguments(step.call.arguments)
    if step.is_valid() and isinstance(step.outcome.value, Handle) and operand in names:
        names[step.outcome.value] = names[operand]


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
    name = next(x for x in chain([stem], (f"{stem}{n}" for n in count(2))) if x not in taken)
    names.update({handle: name + path for handle, path in new})
    return f"{name} = "


def _find_handles(value: Any, path: str) -> Iterator[tuple[Handle, str]]:
    if isinstance(value, Handle):
        yield value, path
    elif isinstance(value, list | tuple) and len(value) < 100:
        for index, item in enumerate(value):
            yield from _find_handles(item, f"{path}[{index}]")


def _format_call(call: Call, writer: ValueWriter, parameters: Sequence[str]) -> str:
    positional, keywords = unpack_arguments(call.arguments)
    if call.query == "input":
        return "\n".join(["# With this input:", *(f"#   {x}" for x in positional[0].splitlines())])
    if call.query == "program":
        return "# Run the whole program."
    if call.target == BUILTINS:
        callee = call.name
        if text := _format_operator(call.name, positional, writer):
            return text
    else:
        owner = "" if call.target == MODULE else writer.one_line(Handle(call.target, "")) + "."
        callee = (owner + call.name).removesuffix(".__call__")
    if call.query == "attribute":
        return callee
    arguments = [("", value) for value in positional] + [(f"{k}=", v) for k, v in keywords.items()]
    line = f"{callee}({', '.join(key + writer.one_line(value) for key, value in arguments)})"
    if len(line) <= WIDTH:
        return line
    # Name the arguments in comments, since variables could overwrite the learner's own names.
    lines = []
    for index, (key, value) in enumerate(arguments):
        first, *rest = f"{key}{writer.wrapped(value)},".split("\n")
        named = not key and index < len(parameters)
        lines += [f"{first}  # {parameters[index]}" if named else first, *rest]
    return f"{callee}(\n{indent(*lines)}\n)"


def _format_operator(name: str, operands: Sequence[Any], writer: ValueWriter) -> str:
    """Returns the source of an operator, or nothing if it is written as a call."""
    texts = [writer.one_line(operand) for operand in operands]
    match name, operands:
        case "setattr", [_, str(attribute), _]:
            return f"{texts[0]}.{attribute} = {texts[2]}"
        case "delattr", [_, str(attribute)]:
            return f"del {texts[0]}.{attribute}"
        case "getitem" | "setitem" | "delitem", [_, slice() as part, *_]:
            ends = ("" if x is None else repr(x) for x in (part.start, part.stop))
            texts[1] = ":".join([*ends, *([] if part.step is None else [repr(part.step)])])
        case "hasattr", [Handle(key=key), _] if key == MODULE:
            return f"{texts[1]} in globals()"
        case "exit", [_, str(builtin_class), _]:
            texts[1] = builtin_class
        case "copy" | "deepcopy", _:
            writer.need("import copy")
        case "pow", [base, _] if texts[0].startswith("-"):
            texts[0] = f"({base})"
    return OPERATORS[name].template.format(*texts) if name in OPERATORS else ""
