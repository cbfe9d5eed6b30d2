"""Adds a notebook, with its questions and their tests, to an exercise that is being read."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import replace

from app.course.errors import suggest_name
from app.course.exercises.front_matter import ExerciseSettings
from app.course.markdown.document import Document
from app.course.notebooks.matching import CellMatcher, incoming_cell
from app.course.notebooks.question_tests import SUFFIXES, read_question_tests
from app.course.notebooks.starter import Starter, question_title, read_notebook_file, with_checks
from grader.exercise import Exercise, is_test_file, module_file
from grader.notebook.model import LearnerCell, NotebookLayout, NotebookQuestion
from grader.notebook.script import write_script


def with_notebook(
    exercise: Exercise, starter: Starter, page: Document, settings: ExerciseSettings
) -> Exercise:
    """Files that are named after a question become its tests. Others stay ordinary test files."""
    folder, directory = page.folder, posixpath.dirname(page.file)
    names = starter.question_names
    files = {f"tests/{path}": content for path, content in exercise.tests.items()}
    files |= {f"examples/{path}": content for path, content in exercise.examples.items()}
    questions = tuple(
        NotebookQuestion(
            name,
            question_title(name),
            read_question_tests(folder, directory, name, files, exercise.points.get(name)),
        )
        for name in names
    )
    tested = {question.name for question in questions if question.tests}
    layout = NotebookLayout(with_checks(starter.cells, tested), questions)
    own = {name + suffix for name in names for suffix in SUFFIXES}
    editable = (LearnerCell(x.key, x.kind, x.source) for x in starter.cells if not x.locked)
    exercise = replace(
        exercise,
        notebook=layout,
        starter=write_script(editable),
        solution=_read_solution(page, layout, starter),
        tests={path: x for path, x in exercise.tests.items() if path not in own},
        examples={path: x for path, x in exercise.examples.items() if path not in own},
        points={name: x for name, x in exercise.points.items() if name not in tested},
        supplied=_supplied_modules(exercise.helpers, settings),
    )
    _validate(exercise, page, settings, names, tested)
    return exercise if exercise.check else replace(exercise, helpers={})


def _read_solution(page: Document, layout: NotebookLayout, starter: Starter) -> str:
    file = f"{posixpath.dirname(page.file)}/solution.ipynb"
    if not page.folder.is_file(file):
        return ""
    cells = [incoming_cell(cell) for cell in read_notebook_file(page, file)]
    return write_script(CellMatcher(layout, starter.texts, cells).learner_cells())


def _supplied_modules(modules: Mapping[str, str], settings: ExerciseSettings) -> dict[str, str]:
    sources, supplied = {module_file(name): x for name, x in modules.items()}, {}
    for word in settings.words("supplied"):
        if (path := module_file(word.removesuffix(".py"))) in sources:
            supplied[path] = sources[path]
        else:
            hint = suggest_name(path, sources, "put it beside exercise.md")
            settings.add_error("supplied", f'there is no "{word}" to supply; {hint}')
    return supplied


def _names_imported_by_tests(exercise: Exercise) -> set[str]:
    assert exercise.notebook
    files = {**exercise.examples, **exercise.tests}
    sources = [test.source for question in exercise.notebook.questions for test in question.tests]
    sources += [content.decode() for path, content in files.items() if path.endswith(".py")]
    lines = (line for source in sources for line in source.split("\n") if "import " in line)
    return {word for line in lines for word in re.findall(r"\w+", line)}


def _validate(
    exercise: Exercise,
    page: Document,
    settings: ExerciseSettings,
    names: list[str],
    tested: set[str],
) -> None:
    folder, directory = page.folder, posixpath.dirname(page.file)
    starter, has_other_kinds = f"{directory}/starter.ipynb", exercise.kinds != ("notebook",)
    imported = _names_imported_by_tests(exercise)
    for top, files in ("tests", exercise.tests), ("examples", exercise.examples):
        for path, content in files.items():
            is_helper = path.removesuffix(".py").partition("/")[0] in imported
            is_stray_python = path.endswith(".py") and not has_other_kinds and not is_helper
            # An ordinary doctest would import the notebook.
            is_doctest = path.endswith(".txt") and is_test_file(path, content)
            if is_stray_python or (is_doctest and exercise.module.encode() not in content):
                name = path.rpartition(".")[0]
                hint = suggest_name(name, names, f"tag its cells with question:{name}")
                folder.add_error(
                    f"{directory}/{top}/{path}", 1, f"no question has this name; {hint}"
                )
    for name in [x for x in names if x not in tested and x not in exercise.manual]:
        hint = f"add examples/{name}.py or tests/{name}.py, or list it in exercise.md's `manual`"
        folder.add_warning(starter, 1, f'nothing grades the question "{name}"; {hint}')
    for name in set(exercise.manual) - set(names):
        if hint := suggest_name(name, set(names) - tested - set(exercise.manual), ""):
            settings.add_error("manual", f'the notebook has no question "{name}"; {hint}')
    if not exercise.has_automatic_part and not exercise.manual:
        hint = "tag cells with question:NAME and add tests/NAME.py, or set `manual` in exercise.md"
        folder.add_error(starter, 1, f"nothing in this notebook is graded; {hint}")
    if has_other_kinds and not exercise.solution:
        hint = "a check.py, and tests that are named after no question, are first run on it"
        folder.add_error(f"{directory}/solution.ipynb", 1, f"this file is missing; {hint}")
    if not has_other_kinds:
        for name in exercise.points:
            hint = suggest_name(name, tested, "points that are given by hand belong in `manual`")
            settings.add_error("points", f'no question with tests is called "{name}"; {hint}')
    for setting in ("isolated", "types"):
        if setting in settings and not has_other_kinds:
            settings.add_error(setting, f'"{setting}" does not apply to the tests of questions')
    if exercise.mistakes:
        folder.add_error(f"{directory}/mistakes", 1, "a notebook cannot have known mistakes")
