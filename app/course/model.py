"""The immutable model of a loaded course. Its Markdown has already become sanitised HTML."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from pathlib import Path
from typing import ClassVar, Literal, NewType

from grader.exercise import Exercise
from grader.notebook.model import sum_points

CourseKey = NewType("CourseKey", str)
"""What the database stores in place of a course's id. `app.learning.course_keys` assigns it."""
ORIGINAL_COURSE = CourseKey("")
"""The key of the first course that a database served."""


@dataclass(frozen=True, order=True)
class CourseProblem:
    """An error or a warning about one line of a course's file."""

    file: str
    line: int
    message: str
    is_error: bool = field(default=True, compare=False)
    """True if the problem blocks serving. Otherwise it is a warning, such as a broken link."""

    def __str__(self) -> str:
        return f"{self.file}:{self.line}: {self.message}"


@dataclass(frozen=True)
class Prose:
    """Sanitised HTML. It may open a tag that a later part closes."""

    kind: ClassVar[str] = "prose"
    html: str


@dataclass(frozen=True)
class Figure:
    url: str
    alt: str


@dataclass(frozen=True)
class Cell:
    kind: ClassVar[str] = "cell"
    key: str
    """Unique in its lesson, and unchanged when other cells are added or moved."""
    source: str
    output: str | None
    line: int
    """The line number of the opening fence."""
    output_lines: range = range(0)
    """The lines of the `output` fence. With no fence, an empty range at the line where it goes."""
    varies: bool = False
    """True if the recorded output is only a sample, such as a timing."""
    inputs: tuple[str, ...] = ()
    """The lines that `etude check` enters when the cell calls `input()`."""
    figures: tuple[Figure, ...] = ()
    """The images in the recorded output."""
    quiet: bool = False
    """True if its output is not recorded, so that it shows only when the cell is run."""
    raises: bool = False
    """True if it is meant to raise an error, of any kind."""
    in_session: bool = False
    """True if it was written with `>>>`. Its output is then in the same fence."""


@dataclass(frozen=True)
class ExerciseList:
    kind: Literal["practice", "required"]
    slugs: tuple[str, ...]
    line: int


@dataclass(frozen=True)
class Skill:
    key: str
    html: str


@dataclass(frozen=True)
class Checklist:
    kind: ClassVar[str] = "checklist"
    skills: tuple[Skill, ...]


@dataclass(frozen=True)
class Choice:
    key: str
    html: str
    right: bool
    feedback: str
    """Sanitised HTML; may be empty."""
    bounds: tuple[Fraction, Fraction] | None = None
    """The lowest and highest numbers that count as this choice, if it is a numeric one."""


@dataclass(frozen=True)
class Quiz:
    kind: ClassVar[str] = "quiz"
    key: str
    question: str
    """Sanitised HTML."""
    choices: tuple[Choice, ...]

    @property
    def style(self) -> Literal["single", "multiple", "number"]:
        if all(choice.bounds for choice in self.choices):
            return "number"
        return "multiple" if sum(choice.right for choice in self.choices) > 1 else "single"


@dataclass(frozen=True)
class ParsonsLine:
    text: str
    """Without its indent."""
    depth: int
    line: int


@dataclass(frozen=True)
class ParsonsTest:
    source: str
    output: str
    line: int


@dataclass(frozen=True)
class Parsons:
    """A problem in which the learner builds a program by ordering and indenting given lines."""

    kind: ClassVar[str] = "parsons"
    key: str
    """The key of the draft that holds the learner's program."""
    question: str
    """Sanitised HTML."""
    lines: tuple[str, ...]
    """What learners are shown: the solution's lines and the distractors, shuffled."""
    solution: tuple[ParsonsLine, ...]
    distractors: tuple[ParsonsLine, ...]
    output: str | None
    """What the program must print. None if only the tests judge it."""
    tests: tuple[ParsonsTest, ...]
    session: str
    """The tests as the author wrote them, with `>>>`."""
    line: int

    @property
    def solved_key(self) -> str:
        """The key of the draft that holds the learner's first program to pass."""
        return f"{self.key}-solved"


Part = Prose | Cell | ExerciseList | Checklist | Quiz | Parsons


@dataclass(frozen=True)
class Topic:
    key: str
    """Also the anchor of its heading."""
    title: str
    practice: tuple[str, ...]


@dataclass(frozen=True)
class Lesson:
    path: str
    level: int
    title: str
    file: str
    parts: tuple[Part, ...]
    """The content below the title, in order."""
    topics: tuple[Topic, ...]
    files: Mapping[str, bytes]
    """The data files that the cells open by relative name."""
    prefix: str = ""
    """Its course's `prefix`."""

    @property
    def key(self) -> str:
        return f"{self.path}/{self.level}"

    @property
    def url(self) -> str:
        return f"{self.prefix}/learn/{self.key}"

    @property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(part for part in self.parts if isinstance(part, Cell))

    @property
    def required(self) -> tuple[str, ...]:
        lists = (part for part in self.parts if isinstance(part, ExerciseList))
        return tuple(slug for part in lists if part.kind == "required" for slug in part.slugs)

    @property
    def practice(self) -> tuple[str, ...]:
        return tuple(slug for topic in self.topics for slug in topic.practice)

    @property
    def practice_by_topic(self) -> dict[str, tuple[str, ...]]:
        return {topic.key: topic.practice for topic in self.topics}

    @property
    def skills(self) -> tuple[Skill, ...]:
        lists = (part for part in self.parts if isinstance(part, Checklist))
        return tuple(skill for part in lists for skill in part.skills)

    @property
    def quizzes(self) -> tuple[Quiz, ...]:
        return tuple(part for part in self.parts if isinstance(part, Quiz))

    @property
    def parsons_problems(self) -> tuple[Parsons, ...]:
        return tuple(part for part in self.parts if isinstance(part, Parsons))


@dataclass(frozen=True)
class ManualQuestion:
    """A part of an exercise that is marked by hand."""

    name: str
    """Its key in the front matter's `manual`. Reviews are stored under it."""
    title: str
    points: float
    prompt: str = ""
    """Sanitised HTML. Empty if the question is about the whole submission."""


@dataclass(frozen=True)
class NotebookText:
    """A locked text cell."""

    markdown: str
    html: str


@dataclass(frozen=True)
class NotebookPage:
    """What learners see of a notebook, beyond the cells and questions in `Exercise.notebook`."""

    texts: Mapping[str, NotebookText]
    """By the key of the cell."""
    images: Mapping[str, str]
    """The path in the course of each image that the text shows, by its relative name."""


@dataclass(frozen=True)
class ExercisePage:
    slug: str
    title: str
    statement: str
    """Sanitised HTML. So is each hint."""
    hints: tuple[str, ...]
    exercise: Exercise
    data_files: Mapping[str, str]
    """The path in the course of each data file, by the name with which the code opens it."""
    automatic_hints: bool = True
    """False if the author has turned them off."""
    notebook: NotebookPage | None = None
    manual: tuple[ManualQuestion, ...] = ()
    automatic_points: float = 1
    """What a score of 1 is worth, beside the points in `manual`. 0 with no automatic part."""
    prefix: str = ""
    """Its course's `prefix`."""
    is_private: bool = False
    """True if a learner can reach it only once an assignment has opened it to them."""

    @property
    def total_points(self) -> float:
        return sum_points([self.automatic_points, *(each.points for each in self.manual)])

    @property
    def can_be_repaired(self) -> bool:
        """True if the exercise has public cases, on which repairs can be tried."""
        exercise = self.exercise
        has_cases = bool(exercise.check or exercise.examples)
        return has_cases and not exercise.faulty and not exercise.notebook

    @property
    def url(self) -> str:
        return f"{self.prefix}/exercises/{self.slug}"


@dataclass(frozen=True)
class LearningPath:
    key: str
    title: str
    lessons: tuple[Lesson, ...]


@dataclass(frozen=True)
class Rename:
    """A change of name that learners' progress follows.

    Depending on `kind`, the names are slugs, lesson keys (`ml/3`) or topics (`ml/3#scaling`).
    """

    kind: Literal["exercise", "lesson", "topic"]
    old: str
    new: str


@dataclass(frozen=True)
class Course:
    root: Path
    title: str
    packages: tuple[str, ...]
    paths: tuple[LearningPath, ...]
    exercises: Mapping[str, ExercisePage]
    published: Mapping[str, bytes] = field(default_factory=dict)
    """Every file that a learner may fetch, by its path in the course."""
    renames: tuple[tuple[Rename, ...], ...] = ()
    """The steps, oldest first. A step's renames apply together, so two names can be swapped."""
    id: str = ""
    """The `id` in `course.toml`, or else the folder's name."""
    members_only: bool = False
    """True if only the learners and staff of its classes may open it."""
    key: CourseKey = ORIGINAL_COURSE
    """The key of its stored work. A course that was just loaded has not been given its own yet."""
    prefix: str = ""
    """What links to its pages start with: /courses/ID, or nothing on a site with one course."""
    file_states: Mapping[str, object] = field(default_factory=dict, compare=False, repr=False)
    """The state, when it was loaded, of each file that was read or looked for."""
    private_files: Mapping[str, frozenset[str]] = field(default_factory=dict)
    """The published files that only private exercises use, each with those exercises' slugs."""
    hidden: frozenset[str] = frozenset()
    """The private exercises that `without` has taken out of this copy of the course."""

    @cached_property
    def private(self) -> frozenset[str]:
        """The slugs of the private exercises."""
        return frozenset(slug for slug, page in self.exercises.items() if page.is_private)

    def without(self, hidden: frozenset[str]) -> "Course":
        """Returns the course without some private exercises, or the files that only they use."""
        files = {file for file, slugs in self.private_files.items() if slugs <= hidden}
        return replace(
            self,
            exercises={slug: x for slug, x in self.exercises.items() if slug not in hidden},
            published={file: x for file, x in self.published.items() if file not in files},
            hidden=hidden,
        )

    @property
    def url(self) -> str:
        return f"{self.prefix}/"

    @property
    def lessons(self) -> tuple[Lesson, ...]:
        return tuple(lesson for path in self.paths for lesson in path.lessons)

    def lesson(self, path: str, level: int) -> Lesson | None:
        return self.lesson_keyed(f"{path}/{level}")

    def lesson_keyed(self, key: str | None) -> Lesson | None:
        """Returns the lesson with a key such as `ml/3`, or None."""
        return next((lesson for lesson in self.lessons if lesson.key == key), None)
