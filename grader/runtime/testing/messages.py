"""The messages between the grader and the two children of a test run.

    grader ──RunTests──> tests' child ──Collected, TestFinished..., RunFinished──> grader
    grader ──ServeCode──> code's child
    tests' child ──ForCode──> grader ──> code's child, whose reply the grader passes back unread

The grader's requests are pickled. The tests' child may be running a learner's code, so its events
are JSON, and `decode_event` validates them.
"""

import json
import pickle
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple, get_args

from ..cells.output import printable
from ..schemas import Error
from ..wire_format import InvalidMessage, validate_error

MAX_DETAILS = 6_000
MAX_TESTS = 10_000

Outcome = Literal["passed", "failed", "raised", "wrong_type", "out_of_memory", "skipped"]
"""`raised` means that the exception came from the code under test. An expected failure counts as
skipped."""


@dataclass(frozen=True)
class RunTests:
    sources: Mapping[str, str]
    """The text of each Python file and doctest file, by path."""
    test_files: Sequence[str]
    """Those that hold tests."""
    use_pytest: bool
    code: Mapping[str, str]
    """The code under test. It is run in this child only if `isolated` is false."""
    modules: Sequence[str]
    """The top-level modules of `code` that the tests may import."""
    seed: int
    data: Mapping[str, bytes] = field(default_factory=dict)
    """The data files to keep from the code."""
    isolated: bool = True
    trust_code: bool = False
    """True if the code is the author's and the tests are the learner's."""
    exact_types: bool = False
    details: bool = False
    """True if each failure is to be described."""
    recording: str | None = None
    """What `RunFinished` gave for the solution. If None, this run is recorded."""
    only: Sequence[str] | None = None
    """The keys of the tests to run, if not all."""


@dataclass(frozen=True)
class ServeCode:
    code: Mapping[str, str]
    modules: Sequence[str]
    guarded: bool = False
    details: bool = False
    required_names: Mapping[str, Sequence[str]] | None = None
    """If given, the child only imports these modules, and answers with `messages.Loaded`."""


class TestInfo(NamedTuple):
    file: str
    line: int
    name: str
    """Such as `test_empty` or `StackTest.test_empty`. A doctest has its file's name."""
    case: int
    """Which case of a parametrised test this is, from 1. Otherwise 0."""
    case_id: str = ""
    summary: str = ""
    """The first line of the docstring."""
    points: float | None = None
    """What the whole test is worth, if it is marked."""
    case_points: float | None = None

    @property
    def key(self) -> str:
        """Identifies the test in every run. Unlike `case_id`, this cannot depend on the code."""
        return f"{self.file}::{self.name}::{self.case}"


@dataclass(frozen=True)
class TestFinished:
    key: str
    """A test's key or, for a file that could not be imported, its path."""
    outcome: Outcome
    details: str = ""
    printed: str = ""
    error: Error | None = None
    outputs: Sequence[str] = ()
    """For a notebook's cell: each `CellEvent` as the code's child encoded it, not yet validated."""


@dataclass(frozen=True)
class Collected:
    tests: Sequence[TestInfo]
    """The tests that will now run, in order."""


@dataclass(frozen=True)
class RunFinished:
    recording: str = ""


@dataclass(frozen=True)
class RunAborted:
    """The two children could not understand each other."""

    reason: str


@dataclass(frozen=True)
class ForCode:
    message: bytes


Event = Collected | TestFinished | RunFinished | RunAborted | ForCode

_FOR_CODE = b">"
# Bound now, because tests may patch `json`.
_to_json = json.JSONEncoder().encode


def encode_request(request: object) -> bytes:
    # Only built-in types are pickled, since this module has a different name in the child.
    return pickle.dumps(vars(request))


def decode_request(data: bytes) -> Any:
    """Returns the fields of a request. This unpickles, so never give it what a child sent."""
    return pickle.loads(data)


def encode_event(event: Event) -> bytes:
    if isinstance(event, ForCode):
        return _FOR_CODE + event.message
    return _to_json([type(event).__name__, *vars(event).values()]).encode()


def decode_event(data: bytes) -> Event:
    """Decodes and validates untrusted bytes from the tests' child. Raises InvalidMessage."""
    if data.startswith(_FOR_CODE):
        return ForCode(data[1:])
    try:
        match json.loads(data):
            case [
                "TestFinished",
                str(key),
                outcome,
                str(details),
                str(printed),
                error,
                list(outputs),
            ]:
                if outcome in get_args(Outcome):
                    error = validate_error(error) if error else None
                    events = tuple(map(str.__str__, outputs))
                    return TestFinished(key, outcome, _text(details), _text(printed), error, events)
            case ["Collected", list(tests)] if len(tests) <= MAX_TESTS:
                return Collected([_validate_test(*test) for test in tests])
            case ["RunFinished", str(recording)]:
                return RunFinished(recording)
            case ["RunAborted", str(reason)]:
                return RunAborted(_text(reason))
    except (KeyError, TypeError, ValueError, OverflowError, RecursionError) as error:
        raise InvalidMessage from error
    raise InvalidMessage


def _validate_test(
    file: str, line: int, name: str, case: int, case_id: str, summary: str, *points: Any
) -> TestInfo:
    file, name, case_id, summary = (_text(text, 300) for text in (file, name, case_id, summary))
    numbers = [None if each is None else float(each) for each in points]
    return TestInfo(file, int(line), name, int(case), case_id, summary, *numbers)


def _text(value: str, max_length: int = MAX_DETAILS) -> str:
    return printable(str.__str__(value)[:max_length])
