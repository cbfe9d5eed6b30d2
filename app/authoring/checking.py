"""Everything that `etude check` verifies, with lessons and exercises run side by side."""

import os
import posixpath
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

from app.authoring.cells import CellRun, cell_errors, run_lesson, stale_outputs
from app.authoring.editing import TextFile
from app.authoring.exercises import exercise_errors
from app.authoring.formulas import Katex
from app.authoring.outputs import record_outputs
from app.authoring.selection import Selection
from app.course import LoadResult, read_course, settings
from app.course.model import CourseProblem, ExercisePage, Lesson
from grader.process.client import ExerciseError, GradingProcess, ProcessDied

# Each may hold scikit-learn twice over, so more would cost memory and gain little.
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
    lessons: list[Lesson]
    exercises: list[ExercisePage]
    faults: list[CourseProblem] = field(default_factory=list)
    runs: dict[str, list[CellRun]] = field(default_factory=dict)
    """By the lesson's file."""
    updated: dict[str, int] = field(default_factory=dict)
    """How many outputs were rewritten, by the lesson's file."""


def check_course(
    root: Path,
    options: CheckOptions,
    on_progress: Callable[[int, int], None] = lambda done, of: None,
) -> Findings:
    katex, reading = Katex(), read_course(root)
    course = reading.course
    chosen = Selection(course, options.names)
    findings = Findings(
        lessons=[lesson for lesson in course.lessons if lesson.file in chosen],
        exercises=[x for x in course.exercises.values() if f"exercises/{x.slug}" in chosen],
    )
    _run_everything(findings, reading, options, on_progress)
    if options.update:
        _update(findings, reading)
    if findings.updated:
        # Lines have moved, and faults must name them as they now are.
        reading = read_course(root)
    for lesson in reading.course.lessons:
        if lesson.file in findings.runs:
            findings.faults += cell_errors(lesson, findings.runs[lesson.file])
    findings.faults += katex.faults(x for x in reading.formulas if x.file in chosen)
    for fault in (*reading.faults, *_missing_packages(reading)):
        if fault.file in chosen or fault.file == settings.FILE:
            findings.faults.append(fault)
    findings.faults = sorted(set(findings.faults))
    return findings


def _run_everything(
    findings: Findings,
    reading: LoadResult,
    options: CheckOptions,
    on_progress: Callable[[int, int], None],
) -> None:
    idle: SimpleQueue[GradingProcess] = SimpleQueue()

    def run(job: Lesson | ExercisePage) -> list[CourseProblem]:
        process = idle.get()
        try:
            if isinstance(job, ExercisePage):
                root = reading.course.root
                return exercise_errors(process, root, job.exercise, options.seeds, options.mutants)
            findings.runs[job.file] = run_lesson(process, job, reading.course.packages)
            return []
        except (ProcessDied, ExerciseError) as error:
            file = job.file if isinstance(job, Lesson) else f"exercises/{job.slug}/check.py"
            return [CourseProblem(file, 1, f"this could not be run to its end: {error}")]
        finally:
            idle.put(process)

    # Running code that could not be read would only report its fault a second time.
    unread = {posixpath.dirname(x.file) for x in reading.faults if x.file.endswith(".py")}
    jobs: list[Lesson | ExercisePage] = [x for x in findings.lessons if x.cells]
    jobs += [x for x in findings.exercises if f"exercises/{x.slug}" not in unread]
    workers = min(os.cpu_count() or 1, MAX_PROCESSES)
    on_progress(0, len(jobs))
    with ExitStack() as stack:
        for _ in jobs[:workers]:
            idle.put(stack.enter_context(GradingProcess(confined=options.confined)))
        pool = ThreadPoolExecutor(workers)
        stack.callback(pool.shutdown, cancel_futures=True)
        for done, future in enumerate(as_completed(pool.submit(run, job) for job in jobs), 1):
            findings.faults += future.result()
            on_progress(done, len(jobs))


def _update(findings: Findings, reading: LoadResult) -> None:
    for lesson in findings.lessons:
        stale = stale_outputs(lesson, findings.runs.get(lesson.file, ()))
        if not stale:
            continue
        try:
            file = TextFile(reading.course.root / lesson.file)
            if file.text == reading.sources[lesson.file]:
                record_outputs(file, stale)
                findings.updated[lesson.file] = len(stale)
                continue
            obstacle = "it was edited while its cells ran; run the check again"
        except OSError as error:
            obstacle = f"{error.strerror}; make it writable"
        del findings.runs[lesson.file]
        findings.faults.append(CourseProblem(lesson.file, 1, f"not updated: {obstacle}"))


def _missing_packages(reading: LoadResult) -> Iterator[CourseProblem]:
    for name in reading.course.packages:
        try:
            metadata.distribution(name)
        except (metadata.PackageNotFoundError, ValueError):
            message = f'the package "{name}" is not installed; {_how_to_get(name)}'
            yield CourseProblem(settings.FILE, reading.settings.line_of(name), message)


def _how_to_get(name: str) -> str:
    if name in sys.stdlib_module_names:
        return "remove it, since the standard library needs no listing"
    if not is_normalized_name(name):
        return "give its name alone, with no version"
    if owners := metadata.packages_distributions().get(name):
        return f'give the name that pip knows it by, "{owners[0]}"'
    # Etude has an environment of its own, which a bare `pip` would miss.
    return f"run `{shlex.quote(sys.executable)} -m pip install {name}`"
