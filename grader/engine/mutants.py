"""Makes wrong versions of a solution, which good checks and tests should fail.

A mutant is a copy with one small edit. The other wrong version does nothing at all.
"""

import ast
import copy
from collections.abc import Iterator
from dataclasses import dataclass

from grader.runtime.rules.source_file import bound_names

COMPARISONS: dict[type[ast.cmpop], list[type[ast.cmpop]]] = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
    ast.Is: [ast.IsNot],
    ast.IsNot: [ast.Is],
}
OPERATORS: dict[type[ast.operator], type[ast.operator]] = {
    ast.Add: ast.Sub,
    ast.Sub: ast.Add,
    ast.Mult: ast.Div,
    ast.Div: ast.Mult,
    ast.FloorDiv: ast.Div,
    ast.Mod: ast.FloorDiv,
    ast.BitOr: ast.BitAnd,
    ast.BitAnd: ast.BitOr,
}
_PAIRS = {"min": "max", "any": "all", "nsmallest": "nlargest", "argmin": "argmax", "floor": "ceil"}
OPPOSITES = _PAIRS | {second: first for first, second in _PAIRS.items()}
SYMMETRIC = {"min", "max", "dist", "hypot", "isclose", "gcd"}
"""Functions for which swapping the arguments changes nothing."""

DEFAULT_METHODS = {*vars(object), "__bool__", "__len__"}
"""Special methods without which an object can still be created, compared, printed and tested."""
METHOD_DECORATORS = {"property", "setter", "staticmethod", "classmethod"}


@dataclass(frozen=True)
class Mutant:
    line: int
    edit: str
    """The code before and after, such as `a < b -> a <= b`."""
    source: str


def make_mutants(source: str) -> list[Mutant]:
    tree = ast.parse(source)
    found: dict[str, Mutant] = {}
    for node, parent in _mutable_nodes(tree):
        for replacement in _edits(node):
            # Show the expression around a constant, since "1 -> 2" would not identify the place.
            shown = parent if isinstance(node, ast.Constant) else node
            before, after = ast.unparse(shown), _unparse_replacing(shown, node, replacement)
            edit = " -> ".join(text.strip().partition("\n")[0] for text in (before, after))
            text = _unparse_replacing(tree, node, replacement)
            found.setdefault(text, Mutant(getattr(node, "lineno", 1), edit, text))
    found.pop(ast.unparse(tree), None)
    return sorted(found.values(), key=lambda mutant: mutant.line)


def do_nothing(source: str) -> str:
    """Returns code that defines the same names, but whose functions and methods are empty."""
    statements = ast.parse(source).body
    classes = {each.name for each in statements if isinstance(each, ast.ClassDef)}
    lines = []
    for statement in statements:
        if isinstance(statement, ast.ClassDef):
            bases = [name for name in map(ast.unparse, statement.bases) if name in classes]
            lines.append(f"class {statement.name}({', '.join(bases)}):")
            lines += (f"    {line}" for line in _empty_methods(statement))
        else:
            lines += map(_empty_function, sorted(bound_names(statement)))
    return "\n".join(lines)


def _empty_methods(owner: ast.ClassDef) -> Iterator[str]:
    yield _empty_function("__init__")
    for method in owner.body:
        if isinstance(method, ast.FunctionDef) and method.name not in DEFAULT_METHODS:
            decorators = map(ast.unparse, method.decorator_list)
            yield from (f"@{x}" for x in decorators if x.rpartition(".")[2] in METHOD_DECORATORS)
            yield _empty_function(method.name)


def _empty_function(name: str) -> str:
    return f"def {name}(*arguments, **keywords): pass"


def _unparse_replacing(tree: ast.AST, node: ast.AST, replacement: ast.AST) -> str:
    """Returns the source of a tree, with one node replaced."""
    return ast.unparse(copy.deepcopy(tree, {id(node): replacement}))


def _mutable_nodes(parent: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
    """Yields each node that can affect the code's results, with its parent."""
    annotations = [getattr(parent, "annotation", None), getattr(parent, "returns", None)]
    for node in ast.iter_child_nodes(parent):
        strict = isinstance(node, ast.keyword) and node.arg == "strict"
        if not (node in annotations or strict or isinstance(node, ast.Raise | ast.Assert)):
            yield node, parent
            yield from _mutable_nodes(node)


def _edits(node: ast.AST) -> Iterator[ast.AST]:
    """Yields the nodes that could replace this one in a mutant."""
    match node:
        case ast.Compare(ops=ops):
            for index, op in enumerate(ops):
                for other in COMPARISONS[type(op)]:
                    yield _copy_with(node, ops=[*ops[:index], other(), *ops[index + 1 :]])
        case ast.Constant(value=bool(flag)):
            yield ast.Constant(not flag)
        case ast.Constant(value=int(number) | float(number)):
            yield ast.Constant(number + 1)
            if isinstance(number, int) and number > 0:
                yield ast.Constant(number - 1)
        case ast.BinOp(op=op) | ast.AugAssign(op=op) if type(op) in OPERATORS:
            yield _copy_with(node, op=OPERATORS[type(op)]())
        case ast.BoolOp(op=op):
            yield _copy_with(node, op=ast.Or() if isinstance(op, ast.And) else ast.And())
        case ast.UnaryOp(op=ast.Not() | ast.USub(), operand=operand):
            yield operand
        case ast.If():
            yield _copy_with(node, test=ast.Constant(False))
        case ast.IfExp(body=if_true, orelse=if_false):
            yield from (if_true, if_false)
        case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
            yield _copy_with(
                node, generators=[_copy_with(each, ifs=[]) for each in node.generators]
            )
        case ast.Slice(upper=ast.expr() as upper) if not isinstance(upper, ast.Constant):
            yield _copy_with(node, upper=ast.BinOp(upper, ast.Add(), ast.Constant(1)))
        case ast.Call():
            yield from _call_edits(node)


def _call_edits(call: ast.Call) -> Iterator[ast.AST]:
    field = "attr" if isinstance(call.func, ast.Attribute) else "id"
    name = getattr(call.func, field, "")
    if name in OPPOSITES:
        yield _copy_with(call, func=_copy_with(call.func, **{field: OPPOSITES[name]}))
    if len(call.args) >= 2 and name not in SYMMETRIC:
        first, second, *rest = call.args
        yield _copy_with(call, args=[second, first, *rest])
    if name == "range" and len(call.args) == 1 and not isinstance(call.args[0], ast.Constant):
        yield _copy_with(call, args=[ast.BinOp(call.args[0], ast.Sub(), ast.Constant(1))])


def _copy_with(node: ast.AST, **fields: object) -> ast.AST:
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed
