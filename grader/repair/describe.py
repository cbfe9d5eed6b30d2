"""Says which of the learner's lines a repair changes, and in what way, without showing how.

Every sentence is fixed text with line numbers in it, so none can quote a solution or a classmate.
"""

import ast
from collections.abc import Iterator

from grader.repair.patch import LineChange, Original
from grader.repair.program import LOOPS, Program, parents
from grader.repair.source import Place, SourceCode
from grader.repair.syntax import first_word, parse_line

MAX_SENTENCES = 4

PARTS: dict[tuple[type, str], str] = {
    (ast.If, "test"): "the condition",
    (ast.While, "test"): "the loop's condition",
    (ast.For, "iter"): "what the loop goes over",
    (ast.For, "target"): "the loop's variable",
    (ast.Return, "value"): "the value that is returned",
    (ast.Assign, "value"): "the value that is assigned",
    (ast.Assign, "targets"): "what is assigned to",
    (ast.AugAssign, "target"): "what is assigned to",
    (ast.AugAssign, "op"): "the operator",
    (ast.AugAssign, "value"): "the amount of the change",
    (ast.Compare, "ops"): "the comparison",
    (ast.Compare, "left"): "what is compared",
    (ast.Compare, "comparators"): "what is compared",
    (ast.BinOp, "op"): "the arithmetic",
    (ast.BoolOp, "op"): "how the conditions are joined",
    (ast.Subscript, "slice"): "the index",
    (ast.Call, "func"): "which function or method is called",
    (ast.Call, "args"): "the arguments of a call",
    (ast.Call, "keywords"): "the arguments of a call",
    (ast.FunctionDef, "name"): "the function's name",
    (ast.FunctionDef, "args"): "the function's parameters",
}
"""What to call each part of a statement, by the type of a node and the name of its field."""
MISSING = {
    "return": "A return is missing",
    "if": "A case is not handled",
    "elif": "A case is not handled",
    "else": "A case is not handled",
    "for": "A loop is missing",
    "while": "A loop is missing",
    "import": "An import is missing",
    "from": "An import is missing",
}


def describe(code: SourceCode, original: Original, repaired: Program) -> tuple[list[Place], str]:
    """Returns the places to mark, and a sentence for each change."""
    found = dict.fromkeys(_describe_changes(original, repaired))
    places = sorted({code.places[index] for index, _ in found})
    sentences = []
    for index, sentence in sorted(found, key=lambda pair: pair[0]):
        place = code.places[index]
        where = f"line {place.first}" + f" of {place.path}" * (len(code.files) > 1)
        sentences.append(sentence.format(line=where))
    sentences = list(dict.fromkeys(sentences))
    more = ["More needs to change after that."] * (len(sentences) > MAX_SENTENCES)
    return places, " ".join([*sentences[:MAX_SENTENCES], *more])


def _describe_changes(original: Original, repaired: Program) -> Iterator[tuple[int, str]]:
    """Yields the index of one of the learner's lines, and a sentence about it."""
    program, changes = original.program, list(original.changes(repaired))
    deleted = {old for kind, old, _ in changes if kind == "delete"}
    for change in changes:
        kind, old, new = change
        if old is None and new is not None:
            if repaired[new - 1].origin is not None and repaired[new].text != "pass":
                yield _describe_insertion(repaired, new)
        elif old is not None and new is None:
            if original.parents[old] not in deleted and program[old].keyword != "pass":
                yield old, "What {line} does is not needed, or is wrong."
        elif old is not None and new is not None and kind == "edit":
            yield old, _describe_edit(program[old].text, repaired[new].text)
        else:
            yield _describe_move(change, original, repaired)


def _describe_insertion(repaired: Program, new: int) -> tuple[int, str]:
    start = MISSING.get(repaired[new].keyword, "A step is missing")
    following = next((x for x in repaired[new:] if x.origin is not None and not x.is_fixed), None)
    if following and following.origin and following.depth >= repaired[new].depth:
        return following.origin, start + " before {line}."
    # Name the whole statement that it comes after, rather than the last line inside that.
    earlier = (x for x in reversed(repaired[:new]) if x.origin and not x.is_fixed)
    earlier = (x for x in earlier if x.depth <= repaired[new].depth)
    previous = next(earlier, None) or following or repaired[0]
    is_after_block = previous.is_header and previous.depth == repaired[new].depth
    return previous.origin or 0, start + " after " + "the block at " * is_after_block + "{line}."


def _describe_edit(before: str, after: str) -> str:
    if before.startswith("print(") and first_word(after) == "return":
        return "On {line} a value is printed, which is not the same as returning it."
    one, other = parse_line(before), parse_line(after)
    if first_word(before) != first_word(after) or type(one) is not type(other):
        return "Check whether {line} is the right kind of statement."
    part = _changed_part(one, other, "")
    return f"Look again at {part} on {{line}}." if part else "Look again at {line}."


def _changed_part(one: object, other: object, name: str) -> str:
    """Names the innermost part that holds every difference. `name` is that of the part so far."""
    if isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        pairs = [(a, b) for a, b in zip(one, other, strict=True) if _dump(a) != _dump(b)]
        return _changed_part(*pairs[0], name) if len(pairs) == 1 else name
    if not isinstance(one, ast.AST) or type(one) is not type(other):
        return name
    if isinstance(one, ast.Name) and name != PARTS[ast.Call, "func"]:
        return "which variable is used"
    if isinstance(one, ast.Constant) and type(one.value) in (int, float, str):
        return "the text in quotes" if type(one.value) is str else "the number"
    fields = [x for x in one._fields if _dump(getattr(one, x)) != _dump(getattr(other, x))]
    if len(fields) != 1:
        return "the comparison" if isinstance(one, ast.Compare) else name
    name = PARTS.get((type(one), fields[0]), name)
    return _changed_part(getattr(one, fields[0]), getattr(other, fields[0]), name)


def _dump(value: object) -> object:
    if isinstance(value, list):
        return [_dump(item) for item in value]
    return ast.dump(value) if isinstance(value, ast.AST) else repr(value)


def _describe_move(change: LineChange, original: Original, repaired: Program) -> tuple[int, str]:
    old, new = change.old or 0, change.new or 0
    word = original.program[old].keyword
    subject = f"The {word} on {{line}}" if word else "The statement on {line}"
    before, after = _loops_around(original.program, old), _loops_around(repaired, new)
    if before != after:
        return old, f"{subject} is {'inside' if before > after else 'outside'} the loop."
    if change.kind == "reorder":
        return old, f"{subject} comes too late."
    return old, "Check the indentation of {line}: which block should it be in?"


def _loops_around(program: Program, index: int) -> int:
    inside, loops = parents(program), 0
    parent = inside[index]
    while parent is not None:
        loops += program[parent].keyword in LOOPS
        parent = inside[parent]
    return loops
