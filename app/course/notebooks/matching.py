"""Works out which cells of a handed-in notebook are which cells of the starter.

Cells are matched by their keys where those have survived, and otherwise by order and likeness.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from rapidfuzz.fuzz import ratio

from app.course.model import NotebookText
from app.course.notebooks.ipynb import metadata_section
from grader.notebook.model import TOP, CellKind, LearnerCell, NotebookLayout, StarterCell, check_key
from grader.notebook.plain_python import OTTER_LINE

COMMENT = re.compile(r"<!--[^<>]*-->")
OTTER_CHECK = re.compile(r"""^grader\.check\(\s*["']([\w.-]+)["']""", re.MULTILINE)
OTTER_TEXT = re.compile(
    r"[-\s]*To double.check your work, the cell below will rerun"
    r"|\s*## Submission\s++(?:.*\S\s++)?Make sure you have run all cells in your notebook in order"
)
"""The text that otter puts above its last cells. An import drops it, and it is not an answer."""
DOWNLOAD_MARK = "Added by Etude"
"""Starts a comment at the top of each cell that a download adds. It outlasts the metadata."""
DOWNLOAD_CELL = re.compile(rf"\s*(?:#|<!--) {DOWNLOAD_MARK}(?:: the public tests of (\S+))?")
COMPARED_LENGTH = 400
SAME_KEY, SAME_CHECK, SAME_KIND = 1000, 50, 1
MIN_LIKENESS = {"text": 75, "code": 90}
"""How alike, out of 100, a cell with no key must be to a locked cell, to be taken for it."""


@dataclass(frozen=True)
class IncomingCell:
    kind: CellKind
    """A `check` is a test cell. Only its place matters."""
    source: str
    keys: Sequence[object] = ()
    """What might be its key, most trusted first."""


def incoming_cell(cell: Any) -> IncomingCell:
    """Describes a cell of `ipynb.parse_notebook`. Its outputs are ignored."""
    own, nbgrader = metadata_section(cell, "etude"), metadata_section(cell, "nbgrader")
    keys = [own.get("key"), nbgrader.get("grade_id"), cell.get("id"), cell.metadata.get("id")]
    if added := DOWNLOAD_CELL.match(cell.source):
        return IncomingCell("check", "", [check_key(added[1] or "")])
    if cell.cell_type != "code":
        return IncomingCell("text", "" if OTTER_TEXT.match(cell.source) else cell.source, keys)
    if str(own.get("key")).startswith(check_key("")):
        return IncomingCell("check", "", keys[:1])
    if nbgrader.get("grade") and not nbgrader.get("solution"):
        return IncomingCell("check", "")
    rest = OTTER_LINE.sub("", cell.source)
    if rest != cell.source and all(x.strip()[:1] in ("", "#") for x in rest.split("\n")):
        return IncomingCell("check", "", [check_key(x) for x in OTTER_CHECK.findall(cell.source)])
    return IncomingCell("code", cell.source, keys)


class CellMatcher:
    """Matches the cells of one notebook with those of a starter."""

    def __init__(
        self,
        layout: NotebookLayout,
        texts: Mapping[str, NotebookText],
        incoming: Sequence[IncomingCell],
    ) -> None:
        self._starter, self._texts, self._incoming = layout.cells, texts, incoming
        self._originals = [_comparable(self._original(cell)) for cell in self._starter]
        self._sources = [_comparable(cell.source) for cell in incoming]
        self._by_key = self._match_keys()
        """For the index of an incoming cell, the index of a starter's cell. So is `_in_order`."""
        self._keyed = set(self._by_key.values())
        self._in_order = self._align()

    @property
    def is_another_notebook(self) -> bool:
        """True if it has text of its own, and shares no key and little text with the starter."""
        texts = [n for n, cell in enumerate(self._incoming) if cell.kind == "text"]
        shared = sum(n in self._in_order and self._starter[self._in_order[n]].locked for n in texts)
        has_key = any(self._starter[n].kind != "check" for n in self._keyed)
        fewest = min(len(texts), len(self._texts))
        return not has_key and fewest >= 4 and shared < fewest / 4

    def learner_cells(self) -> Iterator[LearnerCell]:
        """Yields what the learner wrote, in order. An editable cell that is missing is empty."""
        after, position = TOP, 0
        upcoming = sorted(self._in_order.values(), reverse=True)
        for index, cell in enumerate(self._incoming):
            if index in self._in_order:
                found = upcoming.pop()
                yield from self._missing(position, found)
                yield from self._matched(self._starter[found], cell)
                after, position = self._starter[found].key, found + 1
            elif index in self._by_key and not self._starter[self._by_key[index]].locked:
                yield LearnerCell(
                    self._starter[self._by_key[index]].key, cell.kind, cell.source, after
                )
            elif index not in self._by_key and cell.kind != "check" and self._sources[index]:
                # It may need the cells that are missing here, and the next check may need it.
                start, end = position, upcoming[-1] if upcoming else len(self._starter)
                while position < end and self._starter[position].kind != "check":
                    after, position = self._starter[position].key, position + 1
                yield from self._missing(start, position)
                yield LearnerCell(None, cell.kind, cell.source, after)
        yield from self._missing(position, len(self._starter))

    def _matched(self, original: StarterCell, cell: IncomingCell) -> Iterator[LearnerCell]:
        if not original.locked:
            yield LearnerCell(original.key, original.kind, cell.source)
        elif original.kind == "text":
            # Some learners type their answer into the cell that asks the question.
            asked, typed = (
                COMMENT.sub("", x).strip() for x in (self._original(original), cell.source)
            )
            if typed.startswith(asked) and (answer := typed.removeprefix(asked).strip()):
                yield LearnerCell(None, "text", answer, original.key)

    def _missing(self, start: int, end: int) -> Iterator[LearnerCell]:
        for index in range(start, end):
            if not (cell := self._starter[index]).locked and index not in self._keyed:
                yield LearnerCell(cell.key, cell.kind, "")

    def _original(self, cell: StarterCell) -> str:
        return self._texts[cell.key].markdown if cell.key in self._texts else cell.source

    def _match_keys(self) -> dict[int, int]:
        """Jupyter copies a cell's metadata but not its id, so a cell with both beats its copy."""
        places = {(cell.key, cell.kind): n for n, cell in enumerate(self._starter)}
        claims = []
        for index, cell in enumerate(self._incoming):
            keys = [x for x in cell.keys if isinstance(x, str) and (x, cell.kind) in places]
            if keys:
                claims.append((keys.count(keys[0]), -index, places[keys[0], cell.kind]))
        best = {place: -negated for _, negated, place in sorted(claims)}
        return {index: place for place, index in best.items()}

    def _align(self) -> dict[int, int]:
        """Returns the pairs, in the same order in both notebooks, whose scores add up highest."""
        ordered = [place for _, place in sorted(self._by_key.items())]
        if ordered == list(range(len(self._starter))):
            return self._by_key
        totals = [[0.0] * (len(self._starter) + 1)]
        for index in range(len(self._incoming)):
            above, row = totals[-1], [0.0]
            for place in range(len(self._starter)):
                score = self._score(index, place)
                row.append(max(row[-1], above[place + 1], above[place] + score if score else 0))
            totals.append(row)
        pairs, index, place = {}, len(self._incoming), len(self._starter)
        while index and place:
            if totals[index][place] == totals[index - 1][place]:
                index -= 1
            elif totals[index][place] == totals[index][place - 1]:
                place -= 1
            else:
                index, place = index - 1, place - 1
                pairs[index] = place
        return pairs

    def _score(self, index: int, place: int) -> float:
        original = self._starter[place]
        if index in self._by_key or place in self._keyed:
            # If a test cell and an answer have swapped places, it is the test cell that moved.
            score = SAME_CHECK if original.kind == "check" else SAME_KEY
            return score * (self._by_key.get(index) == place)
        if self._incoming[index].kind != original.kind:
            return 0
        source, wanted = self._sources[index], self._originals[place]
        if original.kind == "check":
            return SAME_KIND
        if not original.locked:
            return SAME_KIND + bool(source) + ratio(source, wanted) / 10
        if original.kind == "text" and wanted and source.startswith(wanted):
            return 100
        return ratio(source, wanted, score_cutoff=MIN_LIKENESS[original.kind])


def _comparable(source: str) -> str:
    return " ".join(COMMENT.sub("", source).split())[:COMPARED_LENGTH]
