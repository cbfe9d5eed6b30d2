"""The grader's input: an immutable copy of an exercise's files, safe from edits during grading."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Any, Literal

from grader.notebook.model import NotebookLayout

Files = Mapping[str, str]
"""The Python files of a submission, a starter or a solution: the source of each, by path."""

Kind = Literal["checks", "tests", "programs", "write_tests", "notebook", "manual"]

TEST_MODULES = ("test*.py", "*_test.py", "*_tests.py")
DOCTEST_PROMPT = re.compile(rb"^[ \t]*>>> ", re.MULTILINE)
CLOCK_IMPORT = re.compile(rb"(?:import|from) +(?:\w+, *)*(?:time|timeit|datetime)\b")

# The digest of release 0.1.0, which stored gradings hold, covers exactly these fields.
_FIRST_FIELDS = ("slug", "check", "solution", "starter", "packages", "mistakes", "helpers", "files")


def is_test_file(path: str, content: bytes) -> bool:
    """True if a file in tests/ or examples/ holds tests, and not data or helper code."""
    name = path.rpartition("/")[2]
    if name.endswith(".txt"):
        return DOCTEST_PROMPT.search(content) is not None
    return any(fnmatchcase(name, pattern) for pattern in TEST_MODULES)


@dataclass(frozen=True)
class Exercise:
    slug: str
    check: str
    """The source of `check.py`, or nothing if the exercise has none."""
    solution: str
    """The source of the solution's main file. `solution_files` has all of them."""
    starter: str = ""
    packages: tuple[str, ...] = ()
    """The packages that a submission may import, by their names in pip."""
    mistakes: Mapping[str, str] = field(default_factory=dict)
    """The source of each `mistakes/NAME.py`, by NAME."""
    helpers: Mapping[str, str] = field(default_factory=dict)
    """The source of each module that `check.py` may import, by module name."""
    files: Mapping[str, bytes] = field(default_factory=dict)
    """The content of each data file that the code may open, by relative path."""

    module: str = ""
    """The name by which tests import the code. If none is given, it is set to the default."""
    several_files: bool = False
    """True if the code is in `starter/` and `solution/`. A learner may then add files too."""
    other_starter_files: Files = field(default_factory=dict)
    """The files that a learner edits, apart from the main one."""
    other_solution_files: Files = field(default_factory=dict)
    supplied: Files = field(default_factory=dict)
    """The files that a learner can read and import, but not change."""

    tests: Mapping[str, bytes] = field(default_factory=dict)
    """The content of each file in `tests/`, by its path in that folder. These are secret."""
    examples: Mapping[str, bytes] = field(default_factory=dict)
    """The same for `examples/`, which learners can read."""
    points: Mapping[str, float] = field(default_factory=dict)
    isolated: bool = True
    """False if the author has chosen to run the tests in the learner's process."""

    correct: str = ""
    """The code that a learner's tests must pass, if the exercise is to write tests."""
    faulty: Mapping[str, str] = field(default_factory=dict)
    """The source of each `faulty/NAME.py`, by NAME. A learner's tests must catch each."""

    notebook: NotebookLayout | None = None
    """If set, the starter, the solution and each submission are in `notebook.script`'s format.
    The solution is empty if the author has none."""
    manual: tuple[str, ...] = ()
    """The names of the questions that are marked by hand."""

    forbid: tuple[str, ...] = ()
    """The names, attributes and modules that a submission may not use."""
    require: tuple[str, ...] = ()
    exact_types: bool = False
    refactoring: bool = False
    """True if the starter already works, and so may pass."""
    equivalent: Mapping[str, str] = field(default_factory=dict)
    """The mutants that no test could catch, each with the reason."""

    def __post_init__(self) -> None:
        if not self.module:
            only_checks = self.check and not self.tests and not self.examples
            default = "submission" if only_checks else self.slug.replace("-", "_")
            object.__setattr__(self, "module", default)

    @cached_property
    def kinds(self) -> tuple[Kind, ...]:
        """The ways in which a submission is graded. Their results are joined in this order."""
        if self.faulty:
            return ("write_tests",)
        files = [*self.examples.items(), *self.tests.items()]
        applies: dict[Kind, bool] = {
            "notebook": self.notebook is not None,
            "checks": bool(self.check),
            "tests": any(is_test_file(path, content) for path, content in files),
            "programs": any(path.endswith(".in") for path, _ in files),
        }
        kinds = tuple(kind for kind in applies if applies[kind])
        return kinds or ("manual" if self.manual else "checks",)

    @cached_property
    def may_read_clock(self) -> bool:
        """True if a check or a test might time the code by itself, with the wall clock."""
        sources = [self.check, *self.helpers.values()]
        # A notebook's tests can use what its other cells have imported.
        sources += [repr(self.notebook), self.starter] if self.notebook else []
        files = [*self.tests.values(), *self.examples.values(), *map(str.encode, sources)]
        return any(map(CLOCK_IMPORT.search, files))

    @property
    def has_automatic_part(self) -> bool:
        if self.notebook and self.notebook.has_tests:
            return True
        return not set(self.kinds) <= {"notebook", "manual"}

    @property
    def main_file(self) -> str:
        """The path of the file that checks call, and that a submission of one file becomes."""
        return f"test_{self.module}.py" if self.faulty else module_file(self.module)

    @property
    def program_file(self) -> str:
        """The path of the file that is run as `__main__`."""
        return "main.py" if "main.py" in self.solution_files else self.main_file

    @property
    def starter_files(self) -> Files:
        return {self.main_file: self.starter, **self.other_starter_files, **self.supplied}

    @property
    def solution_files(self) -> Files:
        return {self.main_file: self.solution, **self.other_solution_files, **self.supplied}

    @property
    def module_names(self) -> frozenset[str]:
        """The top-level modules and packages that the starter or the solution has."""
        paths = [*self.starter_files, *self.solution_files]
        return frozenset(path.partition("/")[0].removesuffix(".py") for path in paths)

    def complete(self, code: str | Files) -> Files:
        """Returns all the files that are run for a submission. A string is its main file."""
        own = {self.main_file: code} if isinstance(code, str) else code
        # A file sent through the API may still have the byte order mark that it was saved with.
        cleaned = {path: source.removeprefix("\ufeff") for path, source in own.items()}
        return {self.main_file: "", **cleaned, **self.supplied}

    def author_path(self, version: Literal["starter", "solution"], path: str) -> str:
        """Returns where a file of the starter or the solution is in the exercise's folder."""
        if not self.several_files:
            return f"{version}.ipynb" if self.notebook else f"{version}.py"
        return f"{'starter' if path in self.supplied else version}/{path}"

    def points_for(self, *names: str, default: float = 1) -> float:
        """Returns the points of the first of a test's names that the front matter lists."""
        return next((self.points[name] for name in names if name in self.points), default)

    def mistake_source(self, name: str) -> str:
        """Returns the solution followed by a known mistake, which redefines part of it."""
        return f"{self.solution}\n\n{self.mistakes[name]}"

    @cached_property
    def digest(self) -> str:
        """A hash of the whole exercise, which changes whenever any part of it does."""
        slug, *parts = (_in_order(getattr(self, name)) for name in _FIRST_FIELDS)
        # A later field counts only if it is used, so that adding a field changes no digest.
        plain = Exercise(self.slug, self.check, self.solution)
        later = [
            (name, _in_order(getattr(self, name)))
            for name in sorted(each.name for each in fields(self))
            if name not in _FIRST_FIELDS and getattr(self, name) != getattr(plain, name)
        ]
        content = (slug, (*parts[:4], parts[4:], *later))
        return hashlib.sha256(ascii(content).encode()).hexdigest()

    def __getstate__(self) -> dict[str, Any]:
        """Converts read-only mappings, which cannot be pickled, for the grading process."""
        state = vars(self) | {"digest": self.digest}
        return {k: dict(v) if isinstance(v, Mapping) else v for k, v in state.items()}


def module_file(module: str) -> str:
    return f"{module.replace('.', '/')}.py"


def _in_order(value: object) -> object:
    return sorted(value.items()) if isinstance(value, Mapping) else value


class ExerciseError(Exception):
    """An error that the exercise's author must fix. `file` is relative to the exercise's folder."""

    def __init__(self, file: str, line: int, message: str) -> None:
        super().__init__(file, line, message)
        self.file, self.line, self.message = file, line, message

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


class GraderFailure(ExerciseError):
    """The grading process hung or has a bug, so that no line of the exercise can be blamed."""

    def __init__(self, message: str) -> None:
        super().__init__("exercise.md", 1, message)
        self.args = (message,)

    def __str__(self) -> str:
        return self.message
