"""The messages between the grader and a sandboxed child. `wire_format` encodes them.

    The grader sends    The child answers with
    LoadModule          any number of TextPrinted, then Loaded
    MakeCall            any number of TextPrinted, then Returned, Raised, UnusableValue or CallBack
    CallBackResult      the same, as the call goes on. Further calls may come between the two
    RunCells            for each cell, any number of CellEvent, then CellFinished
    RunProgram          Loaded if it asks for it, any number of ProgramOutput, then ProgramEnded
    TryCandidate        CasesAnswered. More of these may follow

A child that runs out of memory sends MemoryExhausted instead, and exits.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from .programs.transcript import Piece
from .schemas import Error, Event

MODULE = ""
"""The `Call.target` that means the module itself, rather than an object that it has returned."""

BUILTINS = "builtins"
"""The `Call.target` of an operator, and of a query that calls nothing in the module."""

Query = Literal[
    "value",  # What the call returns.
    "raised",  # The nearest built-in class of what it raises.
    "exception",  # The class and the message of what it raises.
    "changed",  # Whether it changes its arguments.
    "arguments",  # Its arguments, as it leaves them.
    "printed",  # What it prints.
    "attribute",  # An attribute's value, with no call.
    "program",  # What the code prints when it is run as a program.
    "input",  # Nothing: this gives later calls their standard input.
]
"""What a check asks for."""


class Call(NamedTuple):
    target: str
    """`MODULE`, `BUILTINS`, or the key of a handle."""
    name: str
    query: Query
    arguments: bytes
    """The positional and keyword arguments, as `pack_arguments` returns them."""
    typed: bool = False
    """If true, the reply names the types that it converts to plain data."""


@dataclass(frozen=True)
class LoadModule:
    files: dict[str, str]
    main_file: str
    required_names: Sequence[str]
    object_classes: Sequence[str]
    """The names of the classes whose instances are never converted to plain data."""
    capture_output: bool
    """If false, the child sends no TextPrinted."""


@dataclass(frozen=True)
class MakeCall:
    call: Call
    seed: int | None
    """Set only on the first call of a case. The child then seeds `random` and drops its objects."""


@dataclass(frozen=True)
class CallBackResult:
    packed: bytes
    """The function's value, as the one argument that `pack_arguments` was given."""
    raised: tuple[str, str] | None = None
    """The nearest built-in class and the message of what it raised instead."""


@dataclass(frozen=True)
class RunCells:
    cells: Sequence[tuple[str, str, Mapping[str, float]]]
    """The name, source and slider values of each cell."""
    stdin: Sequence[str]
    seed: int | None
    trace: bool
    """If true, the last cell is recorded for the stepper."""
    modules: Mapping[str, str] | None = None
    """The source of each file that the cells can import, by path."""
    cell_seeds: Mapping[str, int] | None = None
    """The seed of each cell that has its own, by name."""


@dataclass(frozen=True)
class RunProgram:
    files: Mapping[str, str]
    main_file: str
    stdin: str
    check_syntax: bool
    """If true, the child first sends Loaded, with the first syntax error in any file."""
    shown: bool
    """If true, the first output is sent at once, since the program may never end."""


@dataclass(frozen=True)
class TryCandidate:
    files: Mapping[str, str]
    edited: Sequence[str]
    """The paths of the files that have one statement on each line, and may loop for ever."""
    main_file: str
    is_module: bool
    """False for a program, which is not run until a call asks for that."""
    object_classes: Sequence[str]
    load_seconds: float
    cases: Sequence[tuple[int, float, Sequence[tuple[Any, ...]]]]
    """The seed, the time limit and the calls of each case. A call is the fields of a `Call`."""
    trace: bool
    """If true, the answer lists the lines that were run."""


Request = TryCandidate | RunProgram | LoadModule | MakeCall | CallBackResult | RunCells


@dataclass(frozen=True)
class Returned:
    encoded: str
    """The value, as `calls.codec` encodes it, not yet validated. It stays text because most
    replies equal the solution's, and comparing text is much quicker than decoding it."""


@dataclass(frozen=True)
class Raised:
    builtin_class: str
    """The name of the exception's nearest built-in class."""
    error: Error


@dataclass(frozen=True)
class UnusableValue:
    """The call returned a value that cannot be sent, such as one that is too large."""

    reason: str


@dataclass(frozen=True)
class CallBack:
    """The code calls a function that a check gave it, and waits for the result."""

    encoded: str
    """The function's key, and the positional and keyword arguments. Not yet validated."""


@dataclass(frozen=True)
class Loaded:
    error: Error | None
    """What the module raised while it loaded, if anything."""
    missing_names: Sequence[str]


@dataclass(frozen=True)
class TextPrinted:
    text: str


@dataclass(frozen=True)
class CellEvent:
    event: Event


@dataclass(frozen=True)
class CellFinished:
    pass


@dataclass(frozen=True)
class ProgramOutput:
    pieces: list[Piece]


@dataclass(frozen=True)
class ProgramEnded:
    error: Error | None


@dataclass(frozen=True)
class CasesAnswered:
    replies: list[list[str]]
    """The encoded replies of each case, not yet validated. It stops at a case that timed out."""
    lines_run: list[tuple[str, int]]


@dataclass(frozen=True)
class MemoryExhausted:
    pass


Reply = Returned | Raised | UnusableValue
"""The child's answer to one call."""

Message = (
    Reply
    | CallBack
    | Loaded
    | TextPrinted
    | CellEvent
    | CellFinished
    | ProgramOutput
    | ProgramEnded
    | CasesAnswered
    | MemoryExhausted
)
"""Anything that a child sends."""
