"""An exercise's checks, loaded, and what its solution makes of each case."""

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
from grader.exercise import Exercise, ExerciseError
from grader.kinds.checks.proxy import CallFailed, RecordedCall, Transcript, refuse_object
from grader.runtime.calls.codec import plain
from grader.runtime.calls.compare import difference
from grader.runtime.calls.format import brief
from grader.runtime.calls.session import MODULE, Call, Session

CHECK, SOLUTION = "check.py", "solution.py"

# KeyboardInterrupt is how the supervisor breaks into a check that hangs.
FAILURES = (Exception, SystemExit, KeyboardInterrupt)


@dataclass(frozen=True, eq=False)
class Reference:
    """One case, as the solution played it."""

    check: CheckDefinition
    case: CaseId
    steps: list[RecordedCall]
    value: Any

    def play(self, transcript: Transcript) -> object:
        """Runs the check on this case again, for other code."""
        return _play(self.check, self.case, transcript)


def _play(check: CheckDefinition, case: CaseId, transcript: Transcript) -> object:
    return check.function(transcript.code, Rng(case, largest=check.slowdown is not None))


class Suite:
    """Raises ExerciseFault, here or later, for whatever is the author's to mend."""

    def __init__(self, exercise: Exercise, on_progress: Callable[[], None] = lambda: None) -> None:
        self.exercise = exercise
        self.parameters: dict[str, list[str]] = {}
        """What the solution calls the parameters of each function that has been called."""
        self._on_progress = on_progress
        self._helpers: dict[str, ModuleType] = {}
        self._public: dict[CaseId, Reference] = {}
        self._solution = Session(SOLUTION)
        try:
            if error := self._solution.load(exercise.solution):
                message = f"{error['kind']}: {error['message']}"
                if any(f"No module named '{name}'" in message for name in exercise.helpers):
                    message += "; only checks import helpers, since a submission cannot"
                raise ExerciseError(SOLUTION, error["line"] or 1, message)
            self.module = self._load("check", exercise.check, CHECK)
        except ExerciseError:
            raise
        except FAILURES as problem:
            raise self._fault(problem) from None
        found = (each for each in vars(self.module).values() if isinstance(each, CheckDefinition))
        self.checks = list(dict.fromkeys(found))
        self._refuse_clashes()

    @cached_property
    def names(self) -> list[str]:
        """What the checks need the code to define."""
        steps = (step for check in self.checks for step in self.public(check, 0).steps)
        return list(dict.fromkeys(s.call.name for s in steps if s.call.target == MODULE))

    def public(self, check: CheckDefinition, number: int) -> Reference:
        case = CaseId(None, check.name, number)
        if case not in self._public:
            self._public[case] = self.reference(check, case)
        return self._public[case]

    def hidden(self, check: CheckDefinition, seed: int) -> list[Reference]:
        return [self.reference(check, CaseId(seed, check.name, n)) for n in range(check.cases)]

    def reference(self, check: CheckDefinition, case: CaseId) -> Reference:
        self._on_progress()
        self._solution.begin(case.luck)
        transcript = Transcript(self._answer)
        try:
            value = plain(_play(check, case, transcript), refuse_object)
        except CallFailed:
            raise _solution_failed(check, transcript.steps[-1]) from None
        except FAILURES as problem:
            raise self._fault(problem, check.line) from None
        reference = Reference(check, case, transcript.steps, value)
        if objection := self._objection(reference):
            raise ExerciseError(CHECK, check.line, f"{check.name} {objection}")
        return reference

    def _answer(self, call: Call) -> RecordedCall:
        if call.name not in self.parameters:
            self.parameters[call.name] = []
            with suppress(Exception):
                found = inspect.signature(self._solution.callee(call)).parameters.values()
                self.parameters[call.name] = [p.name for p in found if p.kind < p.VAR_POSITIONAL]
        return RecordedCall(call, self._solution.reply(call))

    def _objection(self, reference: Reference) -> str | None:
        check, value = reference.check, reference.value
        if not reference.steps:
            return "never calls the code, so anything would pass it"
        if value is None and not self._returns_something(check):
            return "returns nothing; return what the code gave, to compare with the solution's"
        if difference(value, value):
            return "gives NaN for the solution, and NaN equals nothing"
        if check.expect and not isinstance(value, int | float):
            return f"must return a score, not {brief(value)}"
        if check.expect and not check.expect.holds(value, value):
            return f"needs {check.expect.words(value)}, but the solution scores {value:.4g}"
        return None

    def _returns_something(self, check: CheckDefinition) -> bool:
        """None is a fair answer when the solution gave it, but not from a forgotten return."""
        found = [each for each in self._functions if each.name == check.name]
        returns = (x for each in found for x in ast.walk(each) if isinstance(x, ast.Return))
        return not found or any(each.value for each in returns)

    @cached_property
    def _functions(self) -> list[ast.FunctionDef]:
        return [x for x in ast.parse(self.exercise.check).body if isinstance(x, ast.FunctionDef)]

    def _refuse_clashes(self) -> None:
        if not self.checks:
            raise ExerciseError(CHECK, 1, 'there is no check; put @check("Title") on a function')
        # A second function of one name would silently replace the first, or share its data.
        named = [(each.name, each.lineno) for each in self._functions if each.decorator_list]
        for places in (named, [(check.name, check.line) for check in self.checks]):
            for index, (name, line) in enumerate(places):
                if any(name == earlier for earlier, _ in places[:index]):
                    raise ExerciseError(CHECK, line, f"two checks are named {name}; rename one")

    def _load(self, name: str, source: str, file: str) -> ModuleType:
        # Dataclasses look their module up by name, which must not hide a real module's.
        module = sys.modules[f"exercise.{name}"] = ModuleType(f"exercise.{name}")
        self._helpers[name] = module
        vars(module)["__builtins__"] = vars(builtins) | {"__import__": self._import}
        exec(compile(source, file, "exec", dont_inherit=True), vars(module))
        return module

    def _import(self, name: str, *rest: Any, **options: Any) -> ModuleType:
        """Each exercise has its own copy of a helper, so an edited course cannot mix versions."""
        if name not in self.exercise.helpers:
            return __import__(name, *rest, **options)
        return self._helpers.get(name) or self._load(
            name, self.exercise.helpers[name], f"../{name}.py"
        )

    def _fault(self, problem: BaseException, line: int = 1) -> ExerciseError:
        files = {CHECK, SOLUTION, *(f"../{name}.py" for name in self.exercise.helpers)}
        frames = traceback.extract_tb(problem.__traceback__)
        places = [(CHECK, line), *((f.filename, f.lineno or 1) for f in frames)]
        message = with_hint(problem)
        if isinstance(problem, SyntaxError):
            places.append((str(problem.filename), problem.lineno or 1))
            message = f"SyntaxError: {problem.msg}"
        elif isinstance(problem, KeyboardInterrupt):
            message = "this did not finish in time; look for an endless loop, or use smaller cases"
        return ExerciseError(*[place for place in places if place[0] in files][-1], message)


def _solution_failed(check: CheckDefinition, step: RecordedCall) -> ExerciseError:
    error = step.outcome.error
    cause = f"{error['kind']}: {error['message']}" if error else step.outcome.unusable
    line = error["line"] if error else None
    if line:
        cause = f"{cause}; mend it or, if it is meant to raise, call it through raised()"
    return ExerciseError(SOLUTION, line or 1, f"the solution fails {check.name}: {cause}")
