"""Reads test files without running them, to choose their runner and to see what they import."""

import ast
import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping

_PYTEST_NAMES = ("test", "setup_", "teardown_", "pytest")


def needs_pytest(sources: Mapping[str, str], test_files: Collection[str]) -> bool:
    """False if unittest would find the same tests as pytest, and run them in the same way."""
    if any(path.endswith("conftest.py") or "pytest" in text for path, text in sources.items()):
        return True
    modules = (sources[path] for path in test_files if path.endswith(".py"))
    return any(map(_is_pytest_style, _top_level(modules)))


def _is_pytest_style(statement: ast.stmt) -> bool:
    match statement:
        case ast.FunctionDef(name=name) | ast.AsyncFunctionDef(name=name):
            return name.startswith(_PYTEST_NAMES)
        case ast.Assign(targets=[ast.Name(id=name)]):
            return name.startswith("test") and not isinstance(statement.value, ast.List | ast.Dict)
        case ast.ClassDef(name=name, bases=bases, body=body):
            is_test_case = any(ast.unparse(base).endswith("TestCase") for base in bases)
            methods = [each.name for each in body if isinstance(each, ast.FunctionDef)]
            has_pytest_setup = any(each.startswith(("setup_", "teardown_")) for each in methods)
            return has_pytest_setup or (name.startswith("Test") and not is_test_case)
    return False


def imported_names(sources: Iterable[str], modules: Collection[str]) -> dict[str, list[str]]:
    """Returns which of `modules` the files import as they load, and the names taken from each."""
    found: dict[str, list[str]] = {}
    for statement in _top_level(sources):
        match statement:
            case ast.Import(names=aliases):
                for alias in aliases:
                    found.setdefault(alias.name, [])
            case ast.ImportFrom(module=str(module), names=aliases, level=0):
                names = found.setdefault(module, [])
                names += [x.name for x in aliases if x.name != "*" and x.name not in names]
    return {name: found[name] for name in found if name.partition(".")[0] in modules}


def _top_level(sources: Iterable[str]) -> Iterator[ast.stmt]:
    """Yields the statements that run when the files are imported."""
    for source in sources:
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(source).body
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue  # Importing the file in the sandbox will report the error.
        for statement in statements:
            yield from statement.body if isinstance(statement, ast.Try | ast.If) else [statement]
