"""Makes the small changes to one line that undo the usual mistakes."""

import ast
from collections.abc import Iterator, Sequence
from functools import lru_cache

from grader.repair.syntax import first_word, normalise, parse_line, tokens_of

CONFUSED_TOKENS = """
    < <= > >= == !=; + -; * / // %; * **; + *; = += -=; *= +=; /= //=; and or; True False; is ==;
    min max; any all; break continue; append extend; append add; pop remove; sum len; int float;
    lower upper; keys values items; sort reverse; sorted reversed; if elif; if while
"""
"""Groups of tokens, any of which may have been written for another."""
WRAPPERS = ("len({})", "list({})", "tuple({})", "[{}]", "{}[:]", "{}[::-1]", "int({})", "str({})")
"""The conversions that are most often left out."""
MAX_LINE_LENGTH = 400
"""A longer line has too many variants to make in the time allowed."""

_GROUPS = [group.split() for group in CONFUSED_TOKENS.split(";")]


@lru_cache(2_000)
def small_edits(text: str, names: tuple[str, ...]) -> list[str]:
    """Returns variants of a line. `names` are the variables that it can use."""
    if len(text) > MAX_LINE_LENGTH:
        return []
    edits = [*_token_edits(text)]
    if statement := parse_line(text):
        prefix = "el" * text.startswith("elif ")
        line = text.removeprefix(prefix).encode()
        edits += _statement_edits(statement, text, names)
        for node, is_whole in _expressions(statement):
            start, end = line[: node.col_offset].decode(), line[node.end_col_offset :].decode()
            variants = _expression_edits(node, is_whole, names)
            edits += (f"{prefix}{start}({variant}){end}" for variant in variants)
    return [x for x in dict.fromkeys(map(normalise, edits)) if x and x != text]


def _token_edits(text: str) -> Iterator[str]:
    tokens = tokens_of(text)
    for index, token in enumerate(tokens):
        others = [other for group in _GROUPS if token in group for other in group]
        if token.isdigit():
            others = [str(int(token) + 1), str(int(token) - 1), "0", "1"]
        elif token == "not":
            others = [""]
        elif token == "in" and tokens[0] != "for":
            others = ["not in"]
        for other in others:
            yield " ".join((*tokens[:index], other, *tokens[index + 1 :]))


def _statement_edits(statement: ast.stmt, text: str, names: Sequence[str]) -> Iterator[str]:
    match statement:
        case ast.Expr(value=ast.Call(func=ast.Name(id="print"), args=[value])):
            yield f"return {ast.unparse(value)}"
        case ast.Expr(value=ast.Attribute()):
            yield f"{text}()"
        case ast.Expr(value=ast.Compare(ops=[ast.Eq()])):
            yield text.replace("==", "=", 1)
        case ast.Expr():
            yield f"return {text}"
            yield from (f"{name} = {text}" for name in names if name in tokens_of(text))
        case ast.Assign(value=ast.Call() as value):
            yield ast.unparse(value)
        case ast.Return():
            yield from (f"return {x}" for name in names for x in (name, f"len({name})"))
            yield from ("return 0", "return []", "continue", "break")
        case ast.If(test=test) | ast.While(test=test):
            yield f"{first_word(text)} not ({ast.unparse(test)}):"
            yield "else:"
        case ast.For(target=target, iter=items):
            start = f"for {ast.unparse(target)} in"
            for form in "range({})", "range(len({}))", "enumerate({})", "reversed({})":
                yield f"{start} {form.format(ast.unparse(items))}:"


def _expressions(statement: ast.stmt) -> Iterator[tuple[ast.expr, bool]]:
    """Yields each expression, and whether it is a whole value and not an operand or an owner."""
    pending: list[ast.AST] = [statement]
    for parent in pending:
        for node in ast.iter_child_nodes(parent):
            if isinstance(node, ast.JoinedStr):
                continue  # Before Python 3.12, the positions inside an f-string are not reliable.
            pending.append(node)
            is_callee = isinstance(parent, ast.Call) and node is parent.func
            if isinstance(node, ast.expr) and not is_callee:
                is_part = isinstance(parent, ast.BinOp | ast.UnaryOp | ast.Attribute | ast.BoolOp)
                is_owner = isinstance(parent, ast.Subscript) and node is parent.value
                yield node, not is_part and not is_owner


def _expression_edits(node: ast.expr, is_whole: bool, names: Sequence[str]) -> Iterator[str]:
    text = ast.unparse(node)
    match node:
        case ast.Name() | ast.Constant():
            yield from names
        case ast.BinOp(left=left, right=right) | ast.Compare(left=left, comparators=[right]):
            one, other = f"({ast.unparse(left)})", f"({ast.unparse(right)})"
            if isinstance(node, ast.BinOp):
                yield from (one, other, ast.unparse(ast.BinOp(right, node.op, left)))
            elif isinstance(right, ast.List | ast.Tuple | ast.Constant):
                yield from (one, f"not {one}")
        case ast.BoolOp(op=operator, values=values):
            for index in range(len(values)):
                yield ast.unparse(ast.BoolOp(operator, values[:index] + values[index + 1 :]))
        case ast.UnaryOp(operand=inner) | ast.List(elts=[inner]) | ast.Tuple(elts=[inner]):
            yield ast.unparse(inner)
        case ast.Subscript(value=value, slice=index):
            yield from (ast.unparse(value), ast.unparse(index))
        case ast.IfExp(body=body, orelse=otherwise):
            yield from (ast.unparse(body), ast.unparse(otherwise))
        case ast.List(elts=[]) | ast.Tuple(elts=[]) | ast.Dict(keys=[]):
            yield from ("[]", "()", "0")
        case ast.Call():
            yield from _call_edits(node)
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del)
    if is_whole and is_read and isinstance(node, ast.Name | ast.Call | ast.Subscript | ast.BinOp):
        yield from (f"{text} + 1", f"{text} - 1")
        if isinstance(node, ast.Name):
            yield from (wrapper.format(text) for wrapper in WRAPPERS)
            yield from (f"{name}[{text}]" for name in names if name != text)


def _call_edits(call: ast.Call) -> Iterator[str]:
    function, arguments = call.func, call.args
    if ast.unparse(function) != "input":  # Its prompt is never the value that was meant.
        yield from map(ast.unparse, arguments[:1])
    if len(arguments) == 1 and not call.keywords:
        yield f"{ast.unparse(function)}[{ast.unparse(arguments[0])}]"
    if len(arguments) > 1:
        for changed in arguments[1:], arguments[:-1], [arguments[1], arguments[0], *arguments[2:]]:
            yield ast.unparse(ast.Call(function, changed, call.keywords))
    if call.keywords:
        yield ast.unparse(ast.Call(function, arguments, []))
    if isinstance(function, ast.Attribute):
        yield ast.unparse(function.value)
