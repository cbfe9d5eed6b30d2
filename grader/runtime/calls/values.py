"""The plain forms of objects, tables and printed output. They need neither numpy nor pandas."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from ..programs.transcript import Piece, printed_text

ARRAY = "ndarray"


@dataclass(frozen=True)
class Handle:
    """A reference to an object that stays in the process where it was created."""

    key: str
    type_name: str = field(compare=False)


class LabelledList(list[Any]):
    """The values of a pandas Series, with its index as `labels`."""

    def __init__(self, labels: list[Any], values: Iterable[Any]) -> None:
        super().__init__(values)
        self.labels = labels


@dataclass(frozen=True)
class LabelledTable:
    """A pandas DataFrame: its index, and its columns, which are labelled with their names."""

    rows: list[Any]
    columns: LabelledList


@dataclass(frozen=True)
class Label:
    """A step in the path to a difference: an item of a Series, or a column of a DataFrame."""

    label: Any
    position: int | None = None
    """Set if the label is not unique."""


class PrintedText(str):
    """What some code printed, without prompts. `pieces` has those too, and what was typed."""

    pieces: list[Piece]

    @classmethod
    def of(cls, pieces: list[Piece]) -> "PrintedText":
        text = cls(printed_text(pieces))
        text.pieces = pieces
        return text


class Converted:
    """Marks plain data that was converted from another type, after which its class is named."""


@lru_cache(maxsize=200)
def converted_type(name: str, plain: type) -> type:
    return type(name, (Converted, plain), {})


def plain_type(value: object) -> type:
    if isinstance(value, PrintedText):
        return str
    return type(value).__bases__[1] if isinstance(value, Converted) else type(value)


def label_key(label: Any) -> Any:
    """Returns None for NaN, which pandas uses for what is missing, and any other label as it is."""
    return None if isinstance(label, float) and label != label else label
