"""Does the work of `etude check`, running lessons and exercises in parallel."""

import os
import shlex
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import ExitStack
from dataclasses import dataclass, field
from importlib import metadata
from pathlib import Path
from queue import SimpleQueue

from packaging.utils import is_normalized_name

from app.authoring.cells import CellRun, cell_problems, run_lesson, stale_outputs
from app.authoring.editing import TextFile
from app.authoring.exercises import exercise_problems
from app.authoring.formulas import Katex
from app.authoring.outputs import record_outputs
from app.authoring.parsons import parsons_warnings
from app.authoring.selection import Selection
from app.course import LoadResult, read_course, settings
from app.course.exercises.layout import holds_tests
from app.course.model import Course, CourseProblem, ExercisePage, Lesson
from grader.process.client import ExerciseError, GradingProcess, ProcessDied

# Each process may load scikit-learn twice, so more processes would cost memory and gain little.
MAX_PROCESSES = 8


@dataclass(frozen=True)
class CheckOptions:
    names: Sequence[str] = ()
    update: bool = False
    mutants: bool = False
    seeds: int = 3
    confined: bool = True


@dataclass
class Findings:
    """The lessons and exercises that were checked, and the results."""

    lessons: list[Lesson]
    exercises: list[ExercisePage]
    problems: list[CourseProblem] = field(default_factory=list)
    runs: dict[str, list[CellRun]] = field(default_factory=dict)
    """The results of each lesson's cells, by the lesson's file."""
    updated: dict[str, int] = field(default_factory=dict)
    """How many outputs were rewritten, by the lesson's file."""
    public_files: list[str] = field(default_factory=list)
    """The files of these exercises that learners can read, apart from statements and starters."""
    unused_tests: list[str] = field(default_factory=list)
    """The folders that hold tests, but are only data because they are beside a `check.py`."""


def check_course(
    root: Path,
    options: CheckOptions,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Findings:
    """Checks the selected lessons and exercises. Calls `on_progress(done, total)` as they run."""
    katex, loaded = Katex(), read_course(root)
    course = loaded.course
    selection = Selection(course, options.names)
    findings = Findings(
        lessons=[lesson for lesson in course.lessons if lesson.file in selection],
        exercises=[x for x in course.exercises.values() if f"exercises/{x.slug}" in selection],
    )
    _run_jobs(findings, loaded, options, on_progress)
    if options.update:
        _update_outputs(findings, loaded)
    if findings.updated:
        # The update moved lines. Read the course again, so that problems get the new numbers.
        loaded = read_course(root)
    for lesson in loaded.course.lessons:
        if lesson.file in findings.runs:
            findings.problems += cell_problems(lesson, findings.runs[lesson.file])
    findings.problems += _verify_parsons(loaded.course, selection, options)
    findings.problems += katex.validate(x for x in loaded.formulas if x.file in selection)
    for problem in (*loaded.problems, *_missing_packages(loaded)):
        if problem.file in selection or problem.file == settings.FILE:
            findings.problems.append(problem)
    findings.problems = sorted(set(findings.problems))
    findings.public_files = _public_files(findings.exercises, course)
    findings.unused_tests = list(_unused_tests(findings.exercises, course.root))
    return findings


def _verify_parsons(
    course: Course, selection: Selection, options: CheckOptions
) -> Iterator[CourseProblem]:
    """Runs after any update of the outputs, which would move the lines that it reports."""
    lessons = [x for x in course.lessons if x.file in selection and x.parsons_problems]
    if not lessons:
        return
    with GradingProcess(confined=options.confined) as process:
        for lesson in lessons:
            try:
                yield from parsons_warnings(process, lesson)
            except ProcessDied as error:
                message = f"this did not run to the end: {error}"
                yield CourseProblem(lesson.file, 1, message, is_error=False)


def _unused_tests(pages: Sequence[ExercisePage], root: Path) -> Iterator[str]:
    for exercise in (page.exercise for page in pages):
        if exercise.check and not exercise.tests and not exercise.examples:
            for folder in (f"exercises/{exercise.slug}/{name}" for name in ("examples", "tests")):
                if any(holds_tests(file.name) for file in (root / folder).glob("*")):
                    yield folder


def _public_files(pages: Sequence[ExercisePage], course: Course) -> list[str]:
    folders = tuple(f"exercises/{page.slug}/" for page in pages)
    examples = (
        f"exercises/{x.slug}/examples/{name}" for x in pages for name in x.exercise.examples
    )
    return sorted({*examples, *(file for file in course.published if file.startswith(folders))})


def _run_jobs(
    findings: Findings,
    loaded: LoadResult,
    options: CheckOptions,
    on_progress: Callable[[int, int], None],
) -> None:
    idle: SimpleQueue[GradingProcess] = SimpleQueue()

    def run(job: Lesson | ExercisePage) -> list[CourseProblem]:
        process = idle.get()
        try:
            if isinstance(job, ExercisePage):
                root = loaded.course.root
                return exercise_problems(
                    process, root, job.exercise, options.seeds, options.mutants
                )
            findings.runs[job.file] = run_lesson(process, job, loaded.course.packages)
            return []
        except (ProcessDied, ExerciseError) as error:
            file = job.file if isinstance(job, Lesson) else f"exercises/{job.slug}/exercise.md"
            message = f"this did not run to the end: {error}"
            return [CourseProblem(file, 1, message, is_error=False)]
        finally:
            idle.put(process)

    # Skip an exercise whose code could not be read. Running it would repeat the same problem.
    errors = (x.file for x in loaded.problems if x.is_error and not x.file.endswith(".md"))
    unreadable = {"/".join(file.split("/")[:2]) for file in errors}
    jobs: list[Lesson | ExercisePage] = [x for x in findings.lessons if x.cells]
    jobs += [x for x in findings.exercises if f"exercises/{x.slug}" not in unreadable]
    process_count = min(os.cpu_count() or 1, MAX_PROCESSES)
    on_progress(0, len(jobs))
    with ExitStack() as stack:
        for _ in jobs[:process_count]:
            idle.put(stack.enter_context(GradingProcess(confined=options.confined)))
        pool = ThreadPoolExecutor(process_count)
        stack.callback(pool.shutdown, cancel_futures=True)
        for done, future in enumerate(as_completed(pool.submit(run, job) for job in jobs), 1):
            findings.problems += future.result()
            on_progress(done, len(jobs))


def _update_outputs(findings: Findings, loaded: LoadResult) -> None:
    """Rewrites the stale outputs in each lesson, unless its file changed during the check."""
    for lesson in findings.lessons:
        stale = stale_outputs(lesson, findings.runs.get(lesson.file, ()))
        if not stale:
            continue
        try:
            file = TextFile(loaded.course.root / lesson.file)
            if file.text == loaded.sources[lesson.file]:
                record_outputs(file, stale)
                findings.updated[lesson.file] = len(stale)
                continue
            reason = "it was edited while its cells ran; run the check again"
        except OSError as error:
            reason = f"{error.strerror}; make it writable"
        del findings.runs[lesson.file]
        findings.problems.append(
            CourseProblem(lesson.file, 1, f"not updated: {reason}", is_error=False)
        )


def _missing_packages(loaded: LoadResult) -> Iterator[CourseProblem]:
    for name in loaded.course.packages:
        try:
            metadata.distribution(name)
        except (metadata.PackageNotFoundError, ValueError):
            message = f'the package "{name}" is not installed; {_install_hint(name)}'
            yield CourseProblem(
                settings.FILE, loaded.settings.line_number(name), message, is_error=False
            )


def _install_hint(name: str) -> str:
    if name in sys.stdlib_module_names:
        return "remove it, since the standard library needs no listing"
    if not is_normalized_name(name):
        return "give its name alone, with no version"
    if distributions := metadata.packages_distributions().get(name):
        return f'use its name in pip, "{distributions[0]}"'
    # Name the interpreter, because a plain `pip` may install outside Etude's environment.
    return f"run `{shlex.quote(sys.executable)} -m pip install {name}`"
