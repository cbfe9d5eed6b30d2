"""Loads an exercise's checks, and runs them on the solution to get each case's expected result."""

import ast
import builtins
import inspect
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from types import ModuleType
from typing import Any

from grader.api.checks import CheckDefinition
from grader.api.error_hints import with_hint
from grader.api.rng import CaseId, Rng
from grader.engine.import_policy import find_imports
from grader.exercise import Exercise, ExerciseError
from grader.kinds.checks.proxy import CallFailed, RecordedCall, Transcript, reject_object
from grader.runtime.calls.codec import to_plain
from grader.runtime.calls.compare import find_difference
from grader.runtime.calls.format import short_repr
from grader.runtime.calls.session import Session
from grader.runtime.messages import MODULE, Call
from grader.runtime.schemas import Error

CHECK, SOLUTION = "check.py", "solution.py"

# KeyboardInterrupt is included because `process.client` interrupts a check that hangs.
CHECK_EXCEPTIONS = (Exception, SystemExit, KeyboardInterrupt)


@dataclass(frozen=True, eq=False)
class Reference:
    """The solution's run of one case, with which a submission's run is compared."""

    check: CheckDefinition
    case: CaseId
    steps: list[RecordedCall]
    value: Any
    """What the check returned."""

    def run_again(self, transcript: Transcript) -> object:
        """Runs the check's function on the same case, with the calls going to `transcript`."""
        return _run_check_function(self.check, self.case, transcript)


def _run_check_function(check: CheckDefinition, case: CaseId, transcript: Transcript) -> object:
    return check.function(transcript.code, Rng(case, largest=check.slowdown is not None))


class Suite:
    """An exercise's checks and solution. Raises ExerciseError whenever either turns out broken."""

    def __init__(self, exercise: Exercise, on_progress: Callable[[], None] = lambda: None) -> None:
        self.exercise = exercise
        self.parameters: dict[str, list[str]] = {}
        """The solution's parameter names, for each function that has been called."""
        self._on_progress = on_progress
        self._helpers: dict[str, ModuleType] = {}
        self._public_cases: dict[CaseId, Reference] = {}
        self._solution = Session(SOLUTION)
        try:
            if raised := self._solution.load(exercise.solution):
                message = f"{raised['kind']}: {raised['message']}"
                if _failed_to_import_helper(exercise, raised):
                    message += "; only check.py can import a helper, since a submission cannot"
                raise ExerciseError(SOLUTION, raised["line"] or 1, message)
            self.module = self._load_module("check", exercise.check, CHECK)
        except ExerciseError:
            raise
        except CHECK_EXCEPTIONS as error:
            raise self._locate_error(error) from None
        found = (each for each in vars(self.module).values() if isinstance(each, CheckDefinition))
        self.checks = list(dict.fromkeys(found))
        self._validate_check_names()

    @cached_property
    def required_names(self) -> list[str]:
        """The names that a submission must define: those used by the first public cases."""
        steps = (step for check in self.checks for step in self.public_case(check, 0).steps)
        return list(dict.fromkeys(s.call.name for s in steps if s.call.target == MODULE))

    def public_case(self, check: CheckDefinition, number: int) -> Reference:
        case = CaseId(None, check.name, number)
        if case not in self._public_cases:
            self._public_cases[case] = self.run_solution(check, case)
        return self._public_cases[case]

    def hidden_cases(self, check: CheckDefinition, seed: int) -> list[Reference]:
        return [self.run_solution(check, CaseId(seed, check.name, n)) for n in range(check.cases)]

    def run_solution(self, check: CheckDefinition, case: CaseId) -> Reference:
        """Runs one case of a check on the solution, and records its calls and its result."""
        self._on_progress()
        self._solution.start_case(case.code_seed)
        transcript = Transcript(self._call_solution)
        try:
            value = to_plain(_run_check_function(check, case, transcript), reject_object)
        except CallFailed:
            raise _solution_error(check, transcript.steps[-1]) from None
        except CHECK_EXCEPTIONS as error:
            raise self._locate_error(error, check.line) from None
        reference = Reference(check, case, transcript.steps, value)
        if problem := self._validate_case(reference):
            raise ExerciseError(CHECK, check.line, f"{check.name} {problem}")
        return reference

    def _call_solution(self, call: Call) -> RecordedCall:
        if call.name not in self.parameters:
            self.parameters[call.name] = []
            with suppress(Exception):
                function = self._solution.get_attribute(call)
                found = inspect.signature(function).parameters.values()
                self.parameters[call.name] = [p.name for p in found if p.kind < p.VAR_POSITIONAL]
        return RecordedCall(call, self._solution.reply(call))

    def _validate_case(self, reference: Reference) -> str | None:
        """Returns why this case could not grade a submission properly, or None if it could."""
        check, value = reference.check, reference.value
        if not reference.steps:
            return "never calls the code, so anything would pass it"
        if value is None and not self._has_return_value(check):
            return "returns nothing; return what the code gave, to compare with the solution's"
        if find_difference(value, value):
            return "gives NaN for the solution, and NaN equals nothing"
        if check.expect and not isinstance(value, int | float):
            return f"must return a score, not {short_repr(value)}"
        if check.expect and not check.expect.is_met(value, value):
            return f"needs {check.expect.describe(value)}, but the solution scores {value:.4g}"
        return None

    def _has_return_value(self, check: CheckDefinition) -> bool:
        """Returns False if the check has no `return VALUE`. Otherwise None is a valid result."""
        found = [each for each in self._functions if each.name == check.name]
        returns = (x for each in found for x in ast.walk(each) if isinstance(x, ast.Return))
        return not found or any(each.value for each in returns)

    @cached_property
    def _functions(self) -> list[ast.FunctionDef]:
        return [x for x in ast.parse(self.exercise.check).body if isinstance(x, ast.FunctionDef)]

    def _validate_check_names(self) -> None:
        if not self.checks:
            raise ExerciseError(CHECK, 1, 'there is no check; put @check("Title") on a function')
        # A second check with the same name would silently replace the first, or get its data.
        named = [(each.name, each.lineno) for each in self._functions if each.decorator_list]
        for places in (named, [(check.name, check.line) for check in self.checks]):
            for index, (name, line) in enumerate(places):
                if any(name == earlier for earlier, _ in places[:index]):
                    raise ExerciseError(CHECK, line, f"two checks are named {name}; rename one")

    def _load_module(self, name: str, source: str, file: str) -> ModuleType:
        # Dataclasses look their module up in sys.modules. The prefix avoids hiding a real module.
        module = sys.modules[f"exercise.{name}"] = ModuleType(f"exercise.{name}")
        self._helpers[name] = module
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        return module

    def _import(self, name: str, *rest: Any, **options: Any) -> ModuleType:
        """Imports a helper or a normal module.

        Each suite loads its own copy of a helper, so that editing a course cannot mix versions.
        """
        if name not in self.exercise.helpers:
            return __import__(name, *rest, **options)
        return self._helpers.get(name) or self._load_module(
            name, self.exercise.helpers[name], f"../{name}.py"
        )

    def _locate_error(self, error: BaseException, line: int = 1) -> ExerciseError:
        """Converts an exception to an ExerciseError at the innermost of the author's lines."""
        files = {CHECK, SOLUTION, *(f"../{name}.py" for name in self.exercise.helpers)}
        frames = traceback.extract_tb(error.__traceback__)
        places = [(CHECK, line), *((f.filename, f.lineno or 1) for f in frames)]
        message = with_hint(error)
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno or 1))
            message = f"SyntaxError: {error.msg}"
        elif isinstance(error, KeyboardInterrupt):
            message = "this did not finish in time; look for an endless loop, or use smaller cases"
        return ExerciseError(*[place for place in places if place[0] in files][-1], message)


def _failed_to_import_helper(exercise: Exercise, error: Error) -> bool:
    """Returns True if the solution raised `error` on a line that imports a helper."""
    modules = (x.module for x in find_imports(exercise.solution) if x.line == error["line"])
    return error["kind"] == "ModuleNotFoundError" and any(x in exercise.helpers for x in modules)


def _solution_error(check: CheckDefinition, step: RecordedCall) -> ExerciseError:
    error = step.outcome.error
    cause = f"{error['kind']}: {error['message']}" if error else step.outcome.unusable
    line = error["line"] if error else None
    if line:
        cause = f"{cause}; fix it or, if it is meant to raise, call it through raised()"
    return ExerciseError(SOLUTION, line or 1, f"the solution fails {check.name}: {cause}")
