"""Runs an exercise's solution in the grading process, where the checks can call it directly."""

import ast
import inspect
from collections.abc import Iterable, Mapping, Sequence, Set
from contextlib import suppress
from datetime import date, time, timedelta
from numbers import Number

from grader.api.transcript import RecordedCall
from grader.engine.import_policy import find_imports
from grader.exercise import Exercise, ExerciseError
from grader.runtime.calls.session import OnCallBack, Session
from grader.runtime.messages import BUILTINS, Call
from grader.runtime.schemas import Error

DATA_TYPES = (Number, Sequence, Mapping, Set, date, time, timedelta)
CONSTRUCTORS = ("__new__", "__init__", "__post_init__")


class NotLoaded(BaseException):
    """A check uses the solution as a module, which must be loaded first.

    Loading waits for this, because a program cannot be loaded: it starts by reading its input.
    """


class Solution:
    def __init__(self, exercise: Exercise) -> None:
        self.main_path = exercise.author_path("solution", exercise.main_file)
        self.parameters: dict[str, list[str]] = {}
        """The parameter names of each function that has been called."""
        self.object_classes: list[str] = []
        """The classes whose instances reach a check as objects, even if they are also data."""
        self._exercise = exercise
        self._session = Session(exercise.solution_files, exercise.main_file)
        self._is_loaded = False

    def load(self) -> None:
        if error := self._session.load():
            failure = self.error_at(error)
            if self._failed_to_import_helper(error):
                hint = "only check.py can import a helper, since a submission cannot"
                raise ExerciseError(failure.file, failure.line, f"{failure.message}; {hint}")
            raise failure
        if classes := list(self._session.own_classes()):
            used = _attribute_names([self._exercise.check, *self._exercise.helpers.values()])
            self.object_classes = [x.__name__ for x in classes if self._is_object_class(x, used)]
        self._session.object_classes, self._is_loaded = self.object_classes, True

    def start_case(self, seed: int) -> None:
        self._session.start_case(seed)

    def call(self, call: Call, on_call_back: OnCallBack) -> RecordedCall:
        if call.name in ("hasattr", "getattr") and not self._is_loaded:
            raise NotLoaded
        if call.target != BUILTINS:
            owner = self._find_object(call.target)
            if call.query != "attribute" and call.name not in self.parameters:
                self.parameters[call.name] = []
                with suppress(Exception):
                    found = inspect.signature(getattr(owner, call.name)).parameters.values()
                    self.parameters[call.name] = [
                        p.name for p in found if p.kind < p.VAR_POSITIONAL
                    ]
        return RecordedCall(call, self._session.reply(call, on_call_back))

    def is_data(self, key: str, name: str) -> bool:
        """True if an object's attribute is a value or a property. This runs none of its code."""
        owner = self._find_object(key)
        try:
            is_global = not key and name in vars(owner)
            found = vars(owner)[name] if is_global else inspect.getattr_static(owner, name)
        except AttributeError:
            return hasattr(type(owner), "__getattr__")
        is_special = name.startswith("__") and found is None
        return not (callable(found) or isinstance(found, classmethod) or is_special)

    def describe_failure(self, check_name: str, step: RecordedCall) -> ExerciseError:
        error, start = step.outcome.error, f"the solution fails {check_name}: "
        failure = self.error_at(error, start, step.outcome.unusable or "")
        if not error or not error["frames"]:
            return failure
        hint = "fix it or, if it is meant to raise, call it through raised()"
        return ExerciseError(failure.file, failure.line, f"{failure.message}; {hint}")

    def error_at(self, error: Error | None, start: str = "", otherwise: str = "") -> ExerciseError:
        """Names what the solution raised, at its innermost line."""
        message = start + (f"{error['kind']}: {error['message']}" if error else otherwise)
        if not error or not error["frames"]:
            return ExerciseError(self.main_path, 1, message)
        frame = error["frames"][-1]
        file = self._exercise.author_path("solution", frame["file"])
        return ExerciseError(file, frame["line"], message)

    def _find_object(self, key: str) -> object:
        if not self._is_loaded:
            raise NotLoaded
        return self._session.find_object(key)

    def _is_object_class(self, kind: type, used: set[str]) -> bool:
        """False for a class such as a named tuple, if the checks use it only as plain data."""
        if not issubclass(kind, DATA_TYPES) and not hasattr(kind, "tolist"):
            return True
        members = (
            x for base in kind.__mro__ if self._session.is_own(base) for x in vars(base).items()
        )
        return any(
            self._is_written_operator(name, member) if name.startswith("__") else name in used
            for name, member in members
        )

    def _is_written_operator(self, name: str, member: object) -> bool:
        """True for a special method in the solution's source, and not a generated one."""
        files = self._session.files
        is_written = inspect.isfunction(member) and member.__code__.co_filename in files
        return is_written and name not in CONSTRUCTORS

    def _failed_to_import_helper(self, error: Error) -> bool:
        exercise = self._exercise
        modules = (x.module for x in find_imports(exercise.solution) if x.line == error["line"])
        missing = error["kind"] == "ModuleNotFoundError"
        return missing and any(name in exercise.helpers for name in modules)


def _attribute_names(sources: Iterable[str]) -> set[str]:
    """Returns the attributes that some checks may read from the objects that they get."""
    names = set()
    for source in sources:
        with suppress(SyntaxError, ValueError):
            for node in ast.walk(ast.parse(source)):
                match node:
                    case ast.Attribute(value=ast.Name(id="code" | "rng")):
                        pass
                    case ast.Attribute(attr=name) | ast.Call(args=[_, ast.Constant(str(name))]):
                        names.add(name)
    return names
