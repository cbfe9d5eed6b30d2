"""A parsed file, which can say what its names refer to."""

import ast
import warnings
from collections import defaultdict
from collections.abc import Iterator

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
IMPORT_FUNCTIONS = ("__import__", "import_module")

DottedName = tuple[str, ...]


class SourceFile:
    """Raises SyntaxError or ValueError if the source does not parse."""

    def __init__(self, path: str, source: str) -> None:
        self.path = path
        with warnings.catch_warnings(action="ignore"):
            self.tree = ast.parse(source)
        self.nodes = list(ast.walk(self.tree))
        self.parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}
        self.aliases: dict[str, set[DottedName]] = defaultdict(set)
        """What each imported name stands for, in any scope. `*` has the modules imported whole."""
        self._deleted: set[str] = set()
        self._locals: dict[ast.AST, set[str]] = {}
        self._blocks: dict[int, tuple[dict[ast.AST, int], dict[str, int]]] = {}
        for node in self.nodes:
            self._note_aliases(node)

    def _note_aliases(self, node: ast.AST) -> None:
        match node:
            case ast.Import():
                for each in node.names:
                    parts = tuple(each.name.split("."))
                    self.aliases[each.asname or parts[0]].add(parts if each.asname else parts[:1])
            case ast.ImportFrom():
                for each, parts in zip(node.names, imported_names(node), strict=True):
                    self.aliases[each.asname or each.name].add(parts)
            case ast.Assign(targets=[ast.Name(id=name)]):
                # One meaning is enough, and `x = x.y` on many lines would double them each time.
                if found := self.imports_behind(node.value):
                    self.aliases[name].add(min(found))
            case ast.Name(ctx=ast.Del()):
                self._deleted.add(node.id)

    def imports_behind(self, node: ast.AST) -> set[DottedName]:
        """Returns the full names that an expression may stand for, as `numpy.sum` for `np.sum`."""
        match node:
            case ast.Name():
                return self.aliases.get(node.id, set())
            case ast.Attribute():
                return {(*owner, node.attr) for owner in self.imports_behind(node.value)}
            case ast.Call(args=[first, *_]) if last_name(node.func) in IMPORT_FUNCTIONS:
                name = constant_text(first)
                return {tuple(name.split("."))} if name else set()
        return set()

    def ancestors(self, node: ast.AST) -> Iterator[tuple[ast.AST, ast.AST]]:
        """Yields each node around this one, innermost first, with the child that leads to it."""
        while parent := self.parents.get(node):
            yield parent, node
            node = parent

    def is_own(self, name: ast.Name) -> bool:
        """True if the file has surely bound a name where it is used, so it is not a built-in."""
        in_function = False
        for parent, child in self.ancestors(name):
            if isinstance(parent, FUNCTIONS) and self._is_in_body(parent, child):
                if name.id in self.local_names(parent):
                    return True
                if self._is_bound_before(parent, child, name.id):
                    return True
                in_function = True
            elif isinstance(parent, COMPREHENSIONS):
                targets = (bound_names(each.target) for each in parent.generators)
                # The first iterable is evaluated before any target is bound.
                if any(name.id in each for each in targets):
                    first = parent.generators[0].iter
                    if not any(node is first for _, node in self.ancestors(name)):
                        return True
            elif isinstance(parent, ast.Module) and in_function:
                return name.id not in self._deleted and name.id in self._index(parent.body)[1]
            elif isinstance(parent, ast.ClassDef) and in_function:
                continue
            elif self._is_bound_before(parent, child, name.id):
                return True
        return False

    def local_names(self, function: ast.AST) -> set[str]:
        if function not in self._locals:
            names, declared = set(), set()
            for node in walk_scope(function):
                match node:
                    case ast.Global():
                        declared.update(node.names)
                    case ast.arg():
                        names.add(node.arg)
                    case ast.Name(ctx=ast.Store()):
                        names.add(node.id)
                    case ast.alias():
                        names.add(node.asname or node.name.partition(".")[0])
                    case _ if isinstance(name := getattr(node, "name", None), str):
                        names.add(name)
            self._locals[function] = names - declared
        return self._locals[function]

    def _is_in_body(self, function: ast.AST, child: ast.AST) -> bool:
        """False for a default value, annotation or decorator, which belongs to the outer scope."""
        return child is function.body if isinstance(function, ast.Lambda) else _is_statement(child)

    def _is_bound_before(self, parent: ast.AST, child: ast.AST, name: str) -> bool:
        if not _is_statement(child) or name in self._deleted:
            return False
        for field in ("body", "orelse", "finalbody"):
            positions, bindings = self._index(getattr(parent, field, ()))
            if child in positions:
                in_loop = field == "body" and isinstance(parent, ast.For)
                if in_loop and name in bound_names(getattr(parent, "target", parent)):
                    return True
                return name in bindings and bindings[name] < positions[child]
        return False

    def _index(
        self, block: list[ast.stmt] | tuple[()]
    ) -> tuple[dict[ast.AST, int], dict[str, int]]:
        """Returns each statement's position in a block, and where each name is first bound."""
        if id(block) not in self._blocks:
            numbered = list(enumerate(block))
            self._blocks[id(block)] = (
                {statement: index for index, statement in numbered},
                {name: i for i, each in reversed(numbered) for name in bound_names(each)},
            )
        return self._blocks[id(block)]


def _is_statement(node: ast.AST) -> bool:
    return isinstance(node, ast.stmt)


def bound_names(node: ast.AST) -> set[str]:
    """Returns the names that a statement, or an assignment's target, binds whenever it runs."""

    def in_all(nodes: list[ast.stmt] | list[ast.expr]) -> set[str]:
        return {name for each in nodes for name in bound_names(each)}

    match node:
        case ast.Name(id=name) | ast.FunctionDef(name=name) | ast.ClassDef(name=name):
            return {name}
        case ast.AsyncFunctionDef():
            return {node.name}
        case ast.Tuple(elts=targets) | ast.List(elts=targets) | ast.Assign(targets=targets):
            return in_all(targets)
        case ast.Starred(value=target) | ast.AnnAssign(target=target, value=ast.expr()):
            return bound_names(target)
        case ast.Import() | ast.ImportFrom():
            return {each.asname or each.name.partition(".")[0] for each in node.names}
        case ast.If():
            return in_all(node.body) & in_all(node.orelse)
        case ast.With():
            return in_all(node.body)
    return set()


def walk_scope(scope: ast.AST) -> Iterator[ast.AST]:
    """Yields the nodes in a scope. It yields an inner scope's node, but nothing inside it."""
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        yield (node := pending.pop())
        if not isinstance(node, (*FUNCTIONS, ast.ClassDef, *COMPREHENSIONS)):
            pending += ast.iter_child_nodes(node)


def imported_names(node: ast.Import | ast.ImportFrom) -> list[DottedName]:
    module = getattr(node, "module", None)
    prefix = f"{module}." if module else ""
    return [tuple(f"{prefix}{each.name}".removesuffix(".*").split(".")) for each in node.names]


def last_name(node: ast.AST) -> str:
    """Returns `c` for `c` or `a.b.c`, and an empty string for any other expression."""
    return node.attr if isinstance(node, ast.Attribute) else getattr(node, "id", "")


def constant_text(node: ast.AST) -> str | None:
    """Returns the value of a string literal, or of a sum of them."""
    match node:
        case ast.Constant(value=str(text)):
            return text
        case ast.BinOp(op=ast.Add()) if (right := constant_text(node.right)) is not None:
            left = constant_text(node.left)
            return None if left is None else left + right
    return None
