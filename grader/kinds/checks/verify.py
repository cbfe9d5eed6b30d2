"""Tries an exercise's checks on code whose verdict is known: all that `etude check` says of it."""

from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field

from grader.api.checks import CheckDefinition
from grader.api.rng import GROWING
from grader.engine.grader import CannotRun, Grader
from grader.engine.submission_process import SubmissionProcess
from grader.exercise import Exercise, ExerciseError
from grader.feedback.diagnosis import PublicRun, mistake_message, mistake_source
from grader.kinds.checks.mutants import Mutant, mutants_of
from grader.kinds.checks.run_case import same_call, unrepeatable
from grader.kinds.checks.run_check import CheckRun, run_check
from grader.kinds.checks.suite import CHECK, SOLUTION, Reference, Suite
from grader.report import Report

STARTER = "starter.py"
MUTANT_SEEDS = 20


def verify(grader: Grader, exercise: Exercise, seeds: int, mutants: bool) -> list[ExerciseError]:
    bench = Bench(grader, grader.suite(exercise), seeds)
    faults = list(_checks(bench.suite))
    if not faults:
        faults += [*_starter(bench), *_solution_and_mistakes(bench)]
    if mutants and not any(fault.file == SOLUTION for fault in faults):
        faults += _mutants(bench)
    return faults


@dataclass
class Bench:
    grader: Grader
    suite: Suite
    seeds: int
    _references: dict[tuple[CheckDefinition, int], list[Reference]] = field(default_factory=dict)

    def seeds_for(self, check: CheckDefinition) -> int:
        """Of 200 seeds, a scored check gets 20 and a timed one 3."""
        return max(1, self.seeds // (60 if check.slowdown else 10 if check.expect else 1))

    def trial(self, check: CheckDefinition, seed: int, contestant: SubmissionProcess) -> CheckRun:
        if (check, seed) not in self._references:
            self._references[check, seed] = self.suite.hidden(check, seed)
        contestant.seconds = 30
        return run_check(self.suite.exercise, self._references[check, seed], contestant)

    def forget(self, seed: int) -> None:
        for check in self.suite.checks:
            self._references.pop((check, seed), None)

    def catch(
        self, contestant: SubmissionProcess, seed: int, likely: CheckDefinition | None
    ) -> CheckRun | None:
        """A trial that the code fails, trying the cheapest first."""
        order = sorted(
            self.suite.checks, key=lambda c: (c is not likely, bool(c.slowdown), bool(c.expect))
        )
        trials = (self.trial(check, seed, contestant) for check in order)
        return next((each for each in trials if each.verdict != "passed"), None)


@dataclass
class Suspect:
    """Wrong code, and how the checks have fared against it."""

    contestant: SubmissionProcess
    caught: CheckRun | None = None
    tried: int = 0
    escapes: list[int] = field(default_factory=list)

    def pursue(self, bench: Bench, seed: int) -> None:
        if self.caught:
            hangs = self.caught.verdict in ("too_slow", "out_of_memory")
            if seed >= bench.seeds_for(self.caught.check) or (hangs and self.tried >= 3):
                return
        elif self.tried >= 1:
            return
        self.tried += 1
        if caught := bench.catch(self.contestant, seed, self.caught.check if self.caught else None):
            self.caught = caught
        else:
            self.escapes.append(seed)

    def record(self) -> str:
        if not self.caught:
            return "passes every check on seed 0"
        return f"passes on {len(self.escapes)} of {self.tried} seeds, first on {self.escapes[0]}"


def _checks(suite: Suite) -> Iterator[ExerciseError]:
    for check in suite.checks:
        try:
            for number in range(1 if check.slowdown or check.expect else GROWING):
                first = suite.public(check, number)
                again = suite.reference(check, first.case)
                calls = zip(first.steps, again.steps, strict=False)
                same = all(same_call(one.call, other.call) for one, other in calls)
                if not same or repr(first.value) != repr(again.value):
                    raise unrepeatable(first)
        except ExerciseError as fault:
            yield fault


def _starter(bench: Bench) -> Iterator[ExerciseError]:
    try:
        with bench.grader.admit(bench.suite, bench.suite.exercise.starter) as starter:
            for check in bench.suite.checks:
                if bench.trial(check, 0, starter).verdict == "passed":
                    cure = "a starter must score 0, so make the check ask for a real answer too"
                    yield ExerciseError(STARTER, 1, f'the starter passes "{check.title}"; {cure}')
    except CannotRun as refusal:
        yield _refused(STARTER, refusal.report)


def _solution_and_mistakes(bench: Bench) -> Iterator[ExerciseError]:
    suite, exercise = bench.suite, bench.suite.exercise
    with ExitStack() as stack:
        try:
            solution = stack.enter_context(bench.grader.admit(suite, exercise.solution))
        except CannotRun as refusal:
            yield _refused(SOLUTION, refusal.report)
            return
        suspects = {}
        for name in sorted(exercise.mistakes):
            try:
                admitted = bench.grader.admit(suite, mistake_source(exercise, name))
                suspects[name] = Suspect(stack.enter_context(admitted))
            except CannotRun as refusal:
                yield _refused(_file(name), refusal.report, exercise.solution.count("\n") + 2)
        for seed in range(bench.seeds):
            if fault := _solution_fails(bench, solution, seed):
                yield fault
                return
            for suspect in suspects.values():
                suspect.pursue(bench, seed)
            if seed >= MUTANT_SEEDS:
                bench.forget(seed)
    for name, suspect in suspects.items():
        if objection := _objection(bench, name, suspect):
            yield ExerciseError(_file(name), 1, objection)


def _solution_fails(bench: Bench, solution: SubmissionProcess, seed: int) -> ExerciseError | None:
    for check in (each for each in bench.suite.checks if seed < bench.seeds_for(each)):
        try:
            tried = bench.trial(check, seed, solution)
        except ExerciseError as fault:
            return ExerciseError(fault.file, fault.line, f"{fault.message} (on seed {seed})")
        if tried.verdict != "passed":
            cause = f'fails "{check.title}" in the sandbox, on seed {seed}'
            return ExerciseError(SOLUTION, 1, f"the solution {cause}. {tried.message}")
    return None


def _objection(bench: Bench, name: str, suspect: Suspect) -> str | None:
    message = mistake_message(bench.suite.exercise, name)
    if not message:
        return "this mistake has no docstring; write there what the learner should be told"
    if suspect.escapes or not suspect.caught:
        return f"this mistake {suspect.record()}; add a case that is built to catch it"
    result = suspect.caught.result()
    report = Report(verdict=result["verdict"], score=0.0, checks=[result])
    bench.grader.explain(report, [suspect.caught], PublicRun(bench.suite, suspect.contestant.entry))
    if "diagnosis" not in report:
        return "this mistake is not recognised on the public cases; make small ones catch it too"
    if report["diagnosis"]["message"] != message:
        twin = _file(report["diagnosis"]["mistake"])
        return f"this mistake behaves just as {twin} does; merge them, or add a case to part them"
    return None


def _mutants(bench: Bench) -> Iterator[ExerciseError]:
    excused = vars(bench.suite.module).get("EQUIVALENT", {})
    if not isinstance(excused, dict):
        yield ExerciseError(CHECK, 1, 'write EQUIVALENT as {"the mutant": "the reason"}')
        return
    mutants = mutants_of(bench.suite.exercise.solution)
    for edit, reason in excused.items():
        if edit not in {mutant.edit for mutant in mutants}:
            yield ExerciseError(
                CHECK, 1, f"EQUIVALENT names {edit!r}, which is no mutant; remove it"
            )
        elif not isinstance(reason, str) or not reason.strip():
            yield ExerciseError(CHECK, 1, f"EQUIVALENT gives no reason for {edit!r}")
    for mutant in mutants:
        if mutant.edit not in excused and (record := _survival(bench, mutant)):
            cure = "add a case that catches it, or give the reason in check.py's EQUIVALENT"
            message = f"the mutant {mutant.edit!r} {record}; {cure}"
            yield ExerciseError(SOLUTION, mutant.line, message)


def _survival(bench: Bench, mutant: Mutant) -> str | None:
    try:
        contestant = bench.grader.admit(bench.suite, mutant.source)
    except CannotRun:
        return None
    with contestant:
        # Many mutants never end.
        contestant.hurried = not any(check.expect for check in bench.suite.checks)
        suspect = Suspect(contestant)
        for seed in range(min(bench.seeds, MUTANT_SEEDS)):
            suspect.pursue(bench, seed)
            if suspect.caught and suspect.caught.verdict in ("too_slow", "out_of_memory"):
                break
    return suspect.record() if suspect.escapes else None


def _file(mistake: str) -> str:
    return f"mistakes/{mistake}.py"


def _refused(file: str, report: Report, lines_above: int = 0) -> ExerciseError:
    if error := report.get("error"):
        line = max(1, (error["line"] or 1) - lines_above)
        message = f"{error['kind']}: {error['message']}"
        if error["kind"] == "ImportError" and report["verdict"] == "invalid":
            message += "; list its package in exercise.md's front matter, as `packages: [NAME]`"
        return ExerciseError(file, line, message)
    message = report.get("message", "").replace("Your code", "this file")
    # The rest is advice for a learner.
    return ExerciseError(file, 1, message.partition(". ")[0])
