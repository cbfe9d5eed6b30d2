"""Loads an exercise's checks, and runs them on the solution to get each case's expected result."""

import ast
import builtins
import sys
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import ModuleType
from typing import Any

from grader.api.builtin_functions import REPLACEMENTS
from grader.api.checks import CheckDefinition
from grader.api.instances import AUTHOR_MODULES
from grader.api.proxy import CallFailed
from grader.api.rng import CaseId, Rng, has_been_used
from grader.api.transcript import RecordedCall, Recording, Transcript, ValueSettings
from grader.engine.import_policy import find_imports, packages_for, packages_for_sources
from grader.engine.known_mistakes import mistake_files
from grader.engine.submission_process import SubmissionCode
from grader.exercise import Exercise, ExerciseError, Files
from grader.kinds.checks.error_hints import describe_grader_origin, with_hint
from grader.kinds.checks.solution import NotLoaded, Solution
from grader.report import Verdict
from grader.runtime.calls.compare import Comparison, find_difference
from grader.runtime.calls.format import short_repr
from grader.runtime.messages import MODULE, Returned
from grader.sandbox import Sandbox

CHECK = "check.py"
RETURN_HINT = (
    "return what the code gives, or ask for what it does with printed() or arguments_after()"
)

# KeyboardInterrupt is included because `process.client` interrupts a check that hangs.
CHECK_EXCEPTIONS = (Exception, SystemExit, KeyboardInterrupt)


@dataclass(frozen=True, eq=False)
class Reference:
    """The solution's run of one case, with which a submission's run is compared."""

    check: CheckDefinition
    case: CaseId
    settings: ValueSettings
    recording: Recording
    value: Any
    """What the check returned."""
    judged: dict[Returned, tuple[Verdict, Any]] = field(default_factory=dict)
    """For a case of one call: the verdict and the check's value for other replies seen so far."""

    @property
    def steps(self) -> list[RecordedCall]:
        return self.recording.steps

    @property
    def comparison(self) -> Comparison:
        return Comparison(self.check.tolerance, self.settings.exact_types)

    def run_again(self, transcript: Transcript) -> object:
        """Runs the check's function on the same case, with the calls going to `transcript`."""
        return _run_check_function(self.check, self.case, transcript)


def _run_check_function(check: CheckDefinition, case: CaseId, transcript: Transcript) -> object:
    rng = Rng(case, largest=check.slowdown is not None)
    value = check.function(transcript.code, rng)
    transcript.recording.is_random = has_been_used(rng)
    return value


class Suite:
    """An exercise's checks and solution. Raises ExerciseError whenever either turns out broken."""

    def __init__(self, exercise: Exercise, on_progress: Callable[[], None] = lambda: None) -> None:
        self.exercise = exercise
        self.solution = Solution(exercise)
        self._on_progress = on_progress
        self._helpers: dict[str, ModuleType] = {}
        self._public_cases: dict[CaseId, Reference] = {}
        self._settings: dict[CheckDefinition, ValueSettings] = {}
        try:
            self.module = self._load_module("check", exercise.check, CHECK)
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

    def code_for(self, sandbox: Sandbox, files: Files) -> SubmissionCode:
        """Returns some files with all that is needed to run them on these checks."""
        names, main = self.required_names, self.exercise.main_file
        sources = [*files.values(), self._argument_imports]
        packages = packages_for_sources(sources, self.exercise.packages)
        return SubmissionCode(sandbox, files, main, packages, names, self.solution.object_classes)

    def mistake_files(self, name: str) -> Files:
        return mistake_files(self.exercise, name, is_program=not self.required_names)

    @cached_property
    def _argument_imports(self) -> str:
        """Imports what the arguments need, since code can use a DataFrame with no import."""
        references = [self.public_case(check, 0) for check in self.checks]
        modules = {name for each in references for name in each.recording.packages}
        modules |= {"numpy" for each in references if each.settings.arrays}
        sources = [self.exercise.check, *self.exercise.helpers.values()]
        modules |= {x.module for source in sources for x in find_imports(source)} & {"pandas"}
        return "".join(f"import {name}\n" for name in modules)

    def public_case(self, check: CheckDefinition, number: int) -> Reference:
        case = CaseId(None, check.name, number)
        self.settings_for(check)
        if case not in self._public_cases:
            self._public_cases[case] = self.run_solution(check, case)
        return self._public_cases[case]

    def hidden_cases(self, check: CheckDefinition, seed: int) -> list[Reference]:
        return [self.run_solution(check, CaseId(seed, check.name, n)) for n in range(check.cases)]

    def run_solution(self, check: CheckDefinition, case: CaseId) -> Reference:
        """Runs one case of a check on the solution, and records its calls and its result."""
        return self._run_solution(check, case, self.settings_for(check))

    def differs_with_arrays(self, reference: Reference) -> bool:
        """True if a case passes an array as a list, and the solution treats the two differently."""
        if not reference.recording.passed_arrays_as_lists or not reference.settings.packages:
            return False
        settings = replace(reference.settings, arrays=True)
        try:
            other = self._run_solution(reference.check, reference.case, settings)
        except ExerciseError:
            return False
        return reference.comparison.difference(reference.value, other.value) is not None

    def settings_for(self, check: CheckDefinition) -> ValueSettings:
        """Decides whether a check's values keep their types. They do if it cannot work without."""
        if check in self._settings:
            return self._settings[check]
        exercise, first = self.exercise, CaseId(None, check.name, 0)
        packages = {
            x for x in ("numpy", "pandas") if packages_for(f"import {x}", exercise.packages)
        }
        if check.arrays and not packages:
            message = "arrays=True needs numpy; add `packages: [numpy]` to exercise.md"
            raise ExerciseError(CHECK, check.line, message)
        arrays = bool(packages) and (check.arrays or exercise.exact_types)
        settings = ValueSettings(
            exercise.program_file, exercise.exact_types, arrays, packages=packages
        )
        try:
            self._public_cases[first] = self._run_solution(check, first, settings)
        except ExerciseError as error:
            if isinstance(error.__context__, KeyboardInterrupt):
                raise
            settings = replace(settings, arrays=bool(packages), standard_types=True)
            self._public_cases[first] = self._run_solution(check, first, settings)
        return self._settings.setdefault(check, settings)

    def _run_solution(
        self, check: CheckDefinition, case: CaseId, settings: ValueSettings
    ) -> Reference:
        self._on_progress()
        solution = self.solution
        solution.start_case(case.code_seed)
        transcript = Transcript(solution.call, settings, is_solution_data=solution.is_data)
        try:
            value = transcript.to_plain(_run_check_function(check, case, transcript))
        except NotLoaded:
            self._load_solution()
            return self._run_solution(check, case, settings)
        except CallFailed as failure:
            raise solution.describe_failure(check.name, failure.step) from None
        except CHECK_EXCEPTIONS as error:
            raise self._locate_error(error, check.line) from None
        reference = Reference(check, case, settings, transcript.recording, value)
        if problem := self._validate_case(reference):
            raise ExerciseError(CHECK, check.line, f"{check.name} {problem}")
        return reference

    def _load_solution(self) -> None:
        try:
            self.solution.load()
        except ExerciseError:
            raise
        except CHECK_EXCEPTIONS as error:
            raise self._locate_error(error) from None

    def _validate_case(self, reference: Reference) -> str | None:
        """Returns why this case could not grade a submission properly, or None if it could."""
        check, value = reference.check, reference.value
        if all(step.call.query == "input" for step in reference.steps):
            return "never calls the code, so anything would pass it"
        if value is None and not self._has_return_value(check):
            return f"returns nothing; {RETURN_HINT}"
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
        module = sys.modules[AUTHOR_MODULES + name] = ModuleType(AUTHOR_MODULES + name)
        self._helpers[name] = module
        vars(module)["__builtins__"] = vars(builtins) | REPLACEMENTS | {"__import__": self._import}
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
        exercise = self.exercise
        files = {path: exercise.author_path("solution", path) for path in exercise.solution_files}
        files |= {path: path for path in (CHECK, *(f"../{name}.py" for name in exercise.helpers))}
        frames = traceback.extract_tb(error.__traceback__)
        places = [(CHECK, line), *((f.filename, f.lineno or 1) for f in frames)]
        message = with_hint(error)
        if isinstance(error, SyntaxError):
            places.append((str(error.filename), error.lineno or 1))
            message = f"SyntaxError: {error.msg}"
        elif isinstance(error, KeyboardInterrupt):
            message = "this did not finish in time; look for an endless loop, or use smaller cases"
        else:
            message += describe_grader_origin(frames)
        file, line = [place for place in places if place[0] in files][-1]
        return ExerciseError(files[file], line, message)
