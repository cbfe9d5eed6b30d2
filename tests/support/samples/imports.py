"""Writes small assignments as other tools keep them, and imports them into a new course."""

import json

from app.authoring.formulas import Katex
from app.course import read_course
from tests.support.commands import etude, output_of
from tests.support.courses import write
from tests.support.notebooks import cell


def code(source, output=None, key=None, **metadata):
    made = cell("code", key, source, **metadata)
    result = {"output_type": "execute_result", "data": {"text/plain": output}, "metadata": {}}
    return made | {"execution_count": 1, "outputs": [result] if output else []}


def text(source, key=None, **metadata):
    return cell("markdown", key, source, **metadata)


def raw(source):
    return cell("raw", None, source)


def notebook(cells, **metadata):
    parts = {"nbformat": 4, "nbformat_minor": 5, "metadata": metadata, "cells": list(cells)}
    return json.dumps(parts).encode()


class ImportSite:
    """A course, and beside it a folder `birds` for the assignment."""

    def __init__(self, root):
        self.course, self.folder = root / "course", root / "birds"
        output_of("new", "course", self.course)

    def run(self, cells, beside=None, path="hw.ipynb", **metadata):
        write(self.folder, {"hw.ipynb": notebook(cells, **metadata), **(beside or {})})
        result = etude("import", self.folder / path, "--course", self.course)
        self.output = result.output
        return result

    def imported(self, cells, beside=None, path="hw.ipynb", slug="hw", **metadata):
        """Returns the exercise's page. No file that a learner can get may contain SECRET."""
        assert self.run(cells, beside, path, **metadata).exit_code == 0, self.output
        loaded = read_course(self.course)
        assert not loaded.problems
        page, folder = loaded.course.exercises[slug], self.course / "exercises" / slug
        for file in folder.rglob("*"):
            if file.is_file() and file.relative_to(folder).parts[0] not in (
                "tests",
                "solution.ipynb",
            ):
                assert b"SECRET" not in file.read_bytes(), file
        return page

    def refused(self, cells, beside=None, path="hw.ipynb", **metadata):
        """Returns the error. The course must be unchanged."""
        before = self._contents()
        result = self.run(cells, beside, path, **metadata)
        assert result.exit_code == 1 and self._contents() == before
        return result.stderr

    def earned(self, *copies):
        """Grades lists of cells, and returns the points of each question for each."""
        write(self.folder, {f"copy{n}.ipynb": notebook(x) for n, x in enumerate(copies)})
        files = [self.folder / f"copy{n}.ipynb" for n in range(len(copies))]
        results = []
        for line in etude(
            "grade", "hw", *files, "--course", self.course, "--json"
        ).stdout.splitlines():
            results.append(points := {})
            for check in json.loads(line)["checks"]:
                earned = check["weight"] * (check["verdict"] == "passed")
                points[check["question"]] = points.get(check["question"], 0) + earned
        return results

    def _contents(self):
        return {x: x.is_file() and x.read_bytes() for x in self.course.rglob("*")}


def editable(page):
    return [x.source for x in page.exercise.notebook.cells if not x.locked]


def scoring(page, name):
    return [(x.is_public, x.points) for x in page.exercise.notebook.question(name).tests]


class ImportedBook:
    """An empty course, and beside it a folder `birds` of pages to import as lessons."""

    def __init__(self, root):
        self.course, self.folder = root / "course", root / "birds"
        (self.course / "lessons").mkdir(parents=True)

    def run(self, files, path="", *options):
        write(self.folder, files)
        result = etude("import", self.folder / path, "--course", self.course, *options)
        self.output = result.output
        return result

    def imported(self, files, path="", *options):
        """Returns the lessons, which must have no problems. No file may contain SECRET."""
        assert self.run(files, path, *options).exit_code == 0, self.output
        loaded = read_course(self.course)
        assert not [*loaded.problems, *Katex().validate(loaded.formulas)], loaded.sources
        for file in self.course.rglob("*"):
            assert not file.is_file() or b"SECRET" not in file.read_bytes(), file.read_text()
        self.texts = [loaded.sources[lesson.file] for lesson in loaded.course.lessons]
        return loaded.course.lessons

    def page(self, name, content, beside=None):
        """Imports one page, and returns its lesson's Markdown."""
        self.imported({name: content, **(beside or {})}, name)
        return self.texts[0]

    def refused(self, files, path=""):
        result = self.run(files, path)
        assert result.exit_code == 1 and not list(self.course.rglob("*.*")), self.output
        return result.stderr
