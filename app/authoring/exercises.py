"""Runs an exercise's checks for its author: once, or after each edit."""

import posixpath
import threading
from pathlib import Path

from app.course.model import CourseProblem
from app.course.served import ServedCourse
from grader.exercise import Exercise
from grader.process.client import GradingProcess, ProcessDied
from grader.sandbox import SandboxUnavailable

PAUSE_SECONDS = 0.1


def exercise_errors(
    process: GradingProcess, root: Path, exercise: Exercise, seeds: int = 1, mutants: bool = False
) -> list[CourseProblem]:
    home, faults = f"exercises/{exercise.slug}", []
    for name, line, message in process.verify(exercise, seeds, mutants):
        # The grader takes every helper for a shared one, but an exercise's own comes first.
        own, shared = f"{home}/{name.removeprefix('../')}", posixpath.normpath(f"{home}/{name}")
        file = own if (root / own).is_file() else shared
        faults.append(CourseProblem(file, line, message, blocking=False))
    return faults


class EditedExercises:
    """Verifies those that change while the course is served. A whole course would take minutes."""

    def __init__(self, courses: ServedCourse) -> None:
        self.courses = courses
        self._found: dict[str, list[CourseProblem]] = {x.digest: [] for x in self._current()}

    @property
    def faults(self) -> set[CourseProblem]:
        return {fault for each in self._current() for fault in self._found.get(each.digest, ())}

    def follow(self, process: GradingProcess, stop: threading.Event) -> None:
        """Wants a thread of its own, so that a slow check never holds up an edit."""
        while not stop.wait(PAUSE_SECONDS):
            if edited := next((x for x in self._current() if x.digest not in self._found), None):
                try:
                    faults = exercise_errors(process, self.courses.current.root, edited)
                except (ProcessDied, SandboxUnavailable) as error:
                    file = f"exercises/{edited.slug}/check.py"
                    faults = [
                        CourseProblem(file, 1, f"this could not be run: {error}", blocking=False)
                    ]
                self._found[edited.digest] = faults

    def _current(self) -> list[Exercise]:
        return [page.exercise for page in self.courses.current.exercises.values()]
