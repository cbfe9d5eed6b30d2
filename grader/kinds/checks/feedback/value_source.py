"""Writes the arguments of a call as Python source."""

import ast
import builtins
import math
from datetime import date, time, timedelta
from functools import lru_cache
from itertools import chain, count
from types import CodeType, FunctionType, ModuleType
from typing import Any

from grader.api.callbacks import Callbacks, closure_of
from grader.api.instances import is_authors_instance
from grader.api.proxy import Remote, UnexpectedObject
from grader.runtime.calls.arguments import unpack_arguments
from grader.runtime.calls.objects import BUILTIN, INSTANCE, ITERATOR
from grader.runtime.calls.values import Handle

WIDTH = 64
INDENT = "    "
SCALARS = (type(None), bool, int, float, str)
STANDARD_MODULES = ("collections", "decimal", "fractions")


class ValueWriter:
    """`sources` has the text of each of the author's files, in which callbacks are defined."""

    def __init__(self, callbacks: Callbacks, sources: dict[str, str]) -> None:
        self.names: dict[Handle, str] = {}
        """The expression for each of the code's objects."""
        self._callbacks, self._sources = callbacks, sources
        self._setup: dict[str, bool] = {}

    def need(self, statement: str) -> None:
        """Asks for a statement, such as an import, to be written once before the call."""
        self._setup.setdefault(statement, False)

    def take_setup(self) -> list[str]:
        new = [statement for statement, written in self._setup.items() if not written]
        self._setup = dict.fromkeys(self._setup, True)
        return new

    def wrapped(self, value: Any) -> str:
        flat = self.one_line(value)
        if len(flat) <= WIDTH - 16:
            return flat
        if type(value).__name__ == "DataFrame":
            return f"pd.DataFrame(\n{indent(*(f'{x},' for x in self._table_parts(value)))}\n)"
        if type(value) not in (list, tuple, dict):
            return flat
        lines = [""]
        for item in self._items(value):
            if lines[-1] and len(lines[-1]) + len(item) > WIDTH - 10:
                lines.append("")
            lines[-1] += f"{item}, "
        return f"{flat[0]}\n{indent(*map(str.rstrip, lines))}\n{flat[-1]}"

    def one_line(self, value: Any) -> str:
        kind = type(value)
        if issubclass(kind, Remote | UnexpectedObject):
            return "..."
        if kind is Handle:
            is_instance = value.key.startswith(INSTANCE) and value.key in self._callbacks.passed
            if is_instance and value not in self.names:
                self._name_instance(value)
            return self.names.get(value) or self._callback(value.key)
        if is_authors_instance(value):
            return f"<{kind.__name__}>"
        if kind is float and not math.isfinite(value):
            return f"float('{value}')"
        if kind is int and value.bit_length() > 4000:
            return hex(value)  # Python refuses to write a very long number in decimal.
        if kind is list:
            return f"[{', '.join(self._items(value))}]"
        if kind is tuple:
            return f"({', '.join(self._items(value))}{',' * (len(value) == 1)})"
        if kind is dict:
            return f"{{{', '.join(self._items(value))}}}"
        package = kind.__module__.partition(".")[0]
        if package in ("numpy", "pandas"):
            return self._numpy(value) if package == "numpy" else self._pandas(value)
        if isinstance(value, date | time | timedelta):
            # The short name cannot replace the learner's own `datetime`, whichever that is.
            self.need("import datetime as dt")
            if "zoneinfo." in (text := repr(value).removeprefix("datetime")):
                self.need("import zoneinfo")
            return "dt" + text.replace("=datetime.", "=dt.")
        if package in STANDARD_MODULES:
            self.need(f"from {package} import {kind.__name__}")
        return repr(value)

    def _items(self, value: Any) -> list[str]:
        if isinstance(value, dict):
            return [f"{self.one_line(key)}: {self.one_line(item)}" for key, item in value.items()]
        return [self.one_line(item) for item in value]

    def _numpy(self, value: Any) -> str:
        if type(value).__name__ != "ndarray":
            return self.one_line(value.item()) if hasattr(value, "item") else repr(str(value))
        self.need("import numpy as np")
        inferred = value.size and str(value.dtype) in ("int64", "float64", "bool")
        dtype = "" if inferred or value.dtype.kind == "U" else f", dtype='{value.dtype}'"
        return f"np.array({self.one_line(value.tolist())}{dtype})"

    def _pandas(self, value: Any) -> str:
        self.need("import pandas as pd")
        name = type(value).__name__
        if name in ("DataFrame", "Series"):
            return f"pd.{name}({', '.join(self._table_parts(value))})"
        if name == "MultiIndex":
            return f"pd.MultiIndex.from_tuples({self.one_line(value.tolist())})"
        if hasattr(value, "tolist"):
            return self.one_line(value.tolist())
        return "pd.NA" if name == "NAType" else f"pd.{value!r}"

    def _table_parts(self, table: Any) -> list[str]:
        if table.ndim == 1:
            parts = [self.wrapped(table.tolist())]
            parts += [f"name={self.one_line(table.name)}"] * (table.name is not None)
        else:
            parts = [self.wrapped({name: column.tolist() for name, column in table.items()})]
        if table.index.tolist() != list(range(len(table))):
            parts.append(f"index={self.one_line(table.index)}")
        return parts

    def _name_instance(self, handle: Handle) -> None:
        """Describes a check's object by its public values, since its class is not shown."""
        stem, taken = f"given_{handle.type_name.lower()}", set(self.names.values())
        names = chain([stem], (f"{stem}{n}" for n in count(2)))
        self.names[handle] = name = next(x for x in names if x not in taken)
        values = self._callbacks.closures[id(self._callbacks.passed[handle.key])]
        parts = ", ".join(f"{k}={self.one_line(v)}" for k, v in values.items() if not callable(v))
        self.need(f"# {name} is the check's own {handle.type_name}({parts})")

    def _callback(self, key: str) -> str:
        if key.startswith(BUILTIN):
            return key.removeprefix(BUILTIN)
        if key.startswith(ITERATOR):
            packed = self._callbacks.yielded.get(key, [])
            return f"iter({self.one_line([unpack_arguments(each)[0][0] for each in packed])})"
        return (
            self._function(self._callbacks.passed[key]) if key in self._callbacks.passed else "..."
        )

    def _function(self, function: Any, depth: int = 0) -> str:
        """Writes a check's function from its source, after the variables that it uses."""
        if (
            not isinstance(function, FunctionType)
            or function.__code__.co_filename not in self._sources
        ):
            return self._library_function(function)
        code = function.__code__
        node = _find_definition(self._sources[code.co_filename], code)
        if node is None or depth > 3:
            return "..."
        variables = _variables(function, node) | self._callbacks.closures.get(id(function), {})
        if isinstance(node, ast.Lambda):
            constants = {name: x for name, x in variables.items() if isinstance(x, SCALARS)}
            node = _Substitute(constants).visit(ast.parse(ast.unparse(node), mode="eval"))
            variables = {name: x for name, x in variables.items() if name not in constants}
        for name, value in variables.items():
            if isinstance(value, Remote):
                continue
            if isinstance(value, ModuleType):
                self.need(f"import {value.__name__}" + f" as {name}" * (name != value.__name__))
            elif isinstance(value, (*SCALARS, list, tuple, dict, set)):
                self.need(f"{name} = {self.one_line(value)}")
            elif callable(value) and (written := self._function(value, depth + 1)) != name:
                self.need(f"{name} = {written}")
        if isinstance(node, ast.FunctionDef):
            # The definition is shown at the top level, so its variables are global there.
            self.need(ast.unparse(node).replace("nonlocal ", "global "))
            return node.name
        return ast.unparse(node)

    def _library_function(self, function: Any) -> str:
        owner, name = getattr(function, "__self__", None), getattr(function, "__qualname__", "")
        if type(owner) in (list, dict, set, str):
            owner = self._callbacks.closures.get(id(function), {}).get("self", owner)
            return f"{self.one_line(owner)}.{function.__name__}"
        if hasattr(builtins, name.partition(".")[0]):
            return str(name)
        module = str(getattr(function, "__module__", "exercise")).lstrip("_")
        if not name or "<" in name or module.startswith(("exercise", "None")):
            return "..."
        self.need(f"import {module}")
        return f"{module}.{name}"


class _Substitute(ast.NodeTransformer):
    def __init__(self, constants: dict[str, Any]) -> None:
        self._constants = constants

    def visit_Name(self, node: ast.Name) -> ast.AST:
        if node.id not in self._constants:
            return node
        return ast.parse(repr(self._constants[node.id]), mode="eval").body


@lru_cache(maxsize=100)
def _find_definition(source: str, code: CodeType) -> ast.Lambda | ast.FunctionDef | None:
    """Returns the smallest function in a file that holds all of some compiled code."""
    starts = [(line, start) for line, _, start, end in code.co_positions() if line and end]
    starts = starts[1:] or starts
    found = [
        node
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Lambda | ast.FunctionDef)
        and getattr(node, "name", "<lambda>") == code.co_name
        and (node.lineno, node.col_offset) <= min(starts, default=(code.co_firstlineno, 999))
        and (node.end_lineno, node.end_col_offset) > max(starts, default=(code.co_firstlineno, 0))
    ]
    return found[-1] if found else None


def _variables(function: FunctionType, node: ast.Lambda | ast.FunctionDef) -> dict[str, Any]:
    """Returns the variables from outside a function that its source uses."""
    outer = function.__globals__ | closure_of(function)
    outer = {name: outer[name] for name in outer.keys() - set(function.__code__.co_varnames)}
    defaults = zip(node.args.defaults, function.__defaults__ or (), strict=False)
    outer |= {each.id: value for each, value in defaults if isinstance(each, ast.Name)}
    names = (each.id for each in ast.walk(node) if isinstance(each, ast.Name))
    return {name: outer[name] for name in names if outer.get(name, function) is not function}


def indent(*blocks: str) -> str:
    return "\n".join(INDENT + line for block in blocks for line in block.split("\n"))
