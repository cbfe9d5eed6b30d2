"""Plans and makes the public run or the hidden run of a notebook."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from grader.engine.import_policy import packages_for_sources
from grader.engine.relay import IMPORTS, ChildPlan, RelayRunner, TestResult, TestRun
from grader.engine.submission_process import TimeBudget
from grader.exercise import Exercise, ExerciseError, is_test_file
from grader.kinds.notebooks.author_code import AuthorCode
from grader.notebook.arrange import runnable_cells
from grader.notebook.model import NotebookQuestion, QuestionTest
from grader.runtime.notebook.requests import CellStep, RunNotebook, ServeCells, Step, TestStep
from grader.runtime.testing.messages import TestInfo
from grader.runtime.testing.recording import SolutionRecording
from grader.sandbox import Sandbox

MIN_SECONDS, MIN_SECONDS_WITH_NO_SOLUTION, SHORT_SECONDS = 10.0, 30.0, 1.0
TOTAL_SECONDS = 120.0


def step_key(name: str) -> str:
    """Returns the key under which a run reports a step."""
    return TestInfo("", 1, name, 0).key


def name_of_test(question: NotebookQuestion, test: QuestionTest) -> str:
    # No cell's key has a slash.
    return f"{question.name}/{question.tests.index(test)}"


@dataclass(kw_only=True)
class NotebookRunner(RelayRunner[RunNotebook]):
    has_solution: bool

    def list_children(self, request: RunNotebook) -> list[ChildPlan]:
        cells = ServeCells(request.modules, request.details)
        return [ChildPlan("notebook", self.packages, each) for each in (request, cells)]

    def resume(self, request: RunNotebook, stopped: str, rest: list[str]) -> RunNotebook:
        """The notebook's state is lost, so it runs from the top, without the step that stopped."""
        return replace(request, steps=[x for x in request.steps if step_key(x["key"]) != stopped])

    def min_seconds(self, is_short: bool) -> float:
        usual = MIN_SECONDS if self.has_solution else MIN_SECONDS_WITH_NO_SOLUTION
        return SHORT_SECONDS if is_short else usual


class NotebookSuite:
    """The public tests or the hidden ones, and how they run on the solution."""

    def __init__(
        self, exercise: Exercise, author: AuthorCode, sandbox: Sandbox, is_public: bool
    ) -> None:
        assert exercise.notebook
        self._exercise, self._layout, self._author = exercise, exercise.notebook, author
        self._sandbox, self.is_public = sandbox, is_public
        every_test = [(x, test) for x in self._layout.questions for test in x.tests]
        self.tests = [(x, test) for x, test in every_test if test.is_public == is_public]
        files = exercise.examples if is_public else {**exercise.examples, **exercise.tests}
        self._data = {
            path: content
            for path, content in files.items()
            if not path.endswith(".py") and not is_test_file(path, content)
        }
        self._helpers = {path: x.decode() for path, x in files.items() if path.endswith(".py")}
        self._secret = {
            path: content
            for path, content in self._data.items()
            if path not in exercise.files and path not in exercise.examples
        }
        # A doctest's imports follow its prompts.
        lines = [x.removeprefix(">>> ") for _, test in every_test for x in test.source.split("\n")]
        imports = [line.strip() for line in lines if "import " in line]
        self._sources = [*author.sources, *author.setup, *imports]
        self._sources += [*exercise.supplied.values(), *self._helpers.values()]

    @cached_property
    def reference(self) -> TestRun:
        """The run on the solution, which decides each step's time and what each test may do."""
        if not self._exercise.solution:
            return TestRun(recording=SolutionRecording(None, exact_types=False).save())
        self._sandbox.on_caching()
        return self._runner(self.plan(self._exercise.solution), details=True).run()

    def find_failures(self) -> Iterator[ExerciseError]:
        """Yields an error for each test that the solution fails."""
        for question, test in self.tests if self._exercise.solution else ():
            result = result_of(self.reference, name_of_test(question, test))
            if result.outcome != "passed":
                message = f'the solution fails "{test.title}".\n{result.details}'.strip()
                yield ExerciseError(test.file, test.line, message.replace("\n", "\n    "))

    def run(self, steps: list[Step], time_budget: TimeBudget, details: bool) -> TestRun:
        if error := next(self.find_failures(), None):
            raise error
        runner = self._runner(steps, details)
        runner.request = replace(runner.request, recording=self.reference.recording or "")
        runner.usual_seconds, runner.time_budget = self.reference.seconds, time_budget
        return runner.run()

    def plan(self, script: str, only: str | None = None, skip: Collection[str] = ()) -> list[Step]:
        """Returns the steps, as far as the last that matters, or the check of question `only`.

        `skip` has the keys of steps that are known to hang.
        """
        steps: list[Step] = []
        needed = 0
        manual = set(self._exercise.manual) if self.is_public and not only else set()
        marks_whole = any(self._layout.question(name) is None for name in manual)
        for name, cell in runnable_cells(self._layout, script):
            if cell.kind == "check" and (question := self._layout.question(cell.questions[0])):
                steps += [_test_step(question, test) for test in self._tests_of(question)]
                # Only the public run reports failed cells, so it goes as far as any test does.
                has_tests = any(self.is_public or not x.is_public for x in question.tests)
                counts = has_tests and only in (None, question.name)
            elif cell.source.strip():
                counts = not cell.locked and (marks_whole or not manual.isdisjoint(cell.questions))
                assigns = sorted(self._author.assigns.get(cell.key, ()))
                steps.append(
                    CellStep(
                        kind="cell",
                        key=cell.key,
                        name=name,
                        source=cell.source,
                        keep_output=counts,
                        assigns=assigns,
                    )
                )
            else:
                continue
            needed = len(steps) if counts else needed
        return [step for step in steps[:needed] if step_key(step["key"]) not in skip]

    def _tests_of(self, question: NotebookQuestion) -> list[QuestionTest]:
        """The hidden run has the public tests too, since a later test may rely on what they did."""
        if self.is_public:
            return list(question.public_tests)
        hidden = [test for test in question.tests if not test.is_public]
        in_order = []
        for public in question.public_tests:
            same = next((test for test in hidden if test.title == public.title), None)
            in_order.append(hidden.pop(hidden.index(same)) if same else public)
        return in_order + hidden

    def _runner(self, steps: list[Step], details: bool) -> NotebookRunner:
        exercise, author = self._exercise, self._author
        request = RunNotebook(
            steps,
            author.setup,
            sorted(author.assigned),
            sorted(author.writable),
            dict(exercise.supplied),
            self._helpers,
            self._secret,
            details,
            recording=None,
        )
        # With the author's packages always there, nearly every submission shares one fork server.
        sources = [*self._sources, *(step["source"] for step in steps if step["kind"] == "cell")]
        return NotebookRunner(
            sandbox=self._sandbox,
            request=request,
            packages=packages_for_sources(sources, exercise.packages),
            usual_seconds=None,
            scratch_files=self._data | dict.fromkeys(self._secret, b""),
            total_seconds=TOTAL_SECONDS,
            has_solution=bool(exercise.solution),
        )


def _test_step(question: NotebookQuestion, test: QuestionTest) -> TestStep:
    return TestStep(
        kind="doctest" if test.is_doctest else "python",
        key=name_of_test(question, test),
        file=test.file,
        line=test.line,
        source=test.source,
    )


def result_of(run: TestRun, name: str) -> TestResult:
    """Returns a step's result or, if the run ended before any step, why it did."""
    return run.results.get(step_key(name)) or run.results.get(IMPORTS) or TestResult("not_tried")
