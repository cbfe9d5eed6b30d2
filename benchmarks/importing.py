"""Imports a folder of lessons, and counts how many of the cells that Jupyter runs also run here.

    python -m benchmarks.importing SOURCE RESULTS

It needs ipykernel, the packages that the pages import, and Linux's `unshare`. Jupyter runs the
pages' code on a copy of SOURCE, with no network but otherwise unconfined, so trust that code.
RESULTS is a folder that keeps the imported course and each page's results. A second run repeats
only Etude's side, and only for the pages on which a cell failed or whose cells have changed.
"""

import json
import re
import shutil
import tempfile
from collections import Counter
from collections.abc import Iterator
from difflib import SequenceMatcher
from pathlib import Path
from typing import Any

import click
from bs4 import BeautifulSoup
from rapidfuzz.fuzz import token_set_ratio

from app.authoring.importers import Destination, import_path
from app.course import load_course
from app.course.model import Lesson, Prose
from benchmarks.support.jupyter_reference import run_in_jupyter, source_cells
from grader.engine.run_cells import SECONDS
from grader.process.client import GradingProcess

TARGET = 0.98
NO_PYTHON = re.compile(r"(?:\s*(?:[%!#?].*|.*\?)(?:\n|$))+")
# Broader than the patterns of `etude check`, and applied to the finished page.
RAW_SYNTAX = re.compile(
    r"(?m)\{[a-z][\w:-]*\}|\{[#.:%{][^}\n]*\}|^\(\S+\)=|:::|```|^!!! |^\+\+\+|^:[\w-]+:|^#\|"
    r"|\]\(\S+\)|\[\^\w+\]|\[![A-Z]+\]|@(?:fig|sec|eq|tbl)-|\$\$|\\[a-z]{2,}\{|^#{2,} |\*\*\w+\*\*"
)


def run_in_etude(process: GradingProcess, lesson: Lesson, packages: tuple[str, ...]) -> list[str]:
    """Returns each cell's error, or "". After a cell is stopped, the page runs again without it."""
    sources, stopped = [cell.source for cell in lesson.cells], dict[int, str]()
    while sources:
        cells = [(f"cell {n}", "" if n in stopped else x) for n, x in enumerate(sources)]
        errors = []
        for events in process.run_cells(
            cells, packages, lesson.files, seconds=SECONDS * len(cells)
        ):
            error = next((x["error"] for x in events if x["type"] == "error"), None)
            errors.append(f"{error['kind']}: {error['message'][:150]}" if error else "")
            is_stop = error and error["line"] is None and not error["frames"]
            if is_stop and len(errors) - 1 not in stopped:
                stopped[len(errors) - 1] = errors[-1]
                break
        else:
            return [stopped.get(index, error) for index, error in enumerate(errors)]
    return []


def match_cells(theirs: list[str], ours: list[str]) -> dict[int, int]:
    """Pairs cells in order: by their text, or by their words if the import changed them."""
    before, after = (["".join(x.split()) for x in cells] for cells in (theirs, ours))
    pairs = {}
    for tag, start, stop, first, last in SequenceMatcher(None, before, after, False).get_opcodes():
        for index in range(start, stop):
            words = re.sub(r"%+\w+|\W", " ", theirs[index])
            similar = (
                n
                for n in range(first, last)
                if tag == "equal" or token_set_ratio(words, re.sub(r"\W+", " ", ours[n])) >= 80
            )
            if (found := next(similar, None)) is not None:
                pairs[index], first = found, found + 1
    return pairs


def raw_syntax(lesson: Lesson) -> Iterator[str]:
    html = "".join(part.html for part in lesson.parts if isinstance(part, Prose))
    soup = BeautifulSoup(html, "html.parser")
    for element in soup.select("pre, code, .math"):
        element.replace_with(" ")
    yield from RAW_SYNTAX.findall(f"{lesson.title}\n{soup.get_text()}")


@click.command(help=__doc__)
@click.argument("source", type=click.Path(exists=True, resolve_path=True, path_type=Path))
@click.argument("results", type=click.Path(resolve_path=True, path_type=Path))
@click.option("--work-in", help="Jupyter's folder, within SOURCE.  [default: each page's]")
def main(source: Path, results: Path, work_in: str | None) -> None:
    root = results / "course"
    shutil.rmtree(root, ignore_errors=True)
    (root / "lessons").mkdir(parents=True)
    imported = import_path(source, Destination(root))
    course, report = load_course(root), [x for notes in imported[-1].notes.values() for x in notes]
    lessons, counts = {root / lesson.file: lesson for lesson in course.lessons}, Counter[str]()
    with tempfile.TemporaryDirectory() as temporary, GradingProcess() as process:
        copy = Path(shutil.copytree(source, f"{temporary}/source"))
        for each in imported:
            assert each.source is not None
            name, lesson = each.source.relative_to(source), lessons[each.made]
            theirs, ours = source_cells(each.source), [cell.source for cell in lesson.cells]
            file = results / f"{name.as_posix().replace('/', '+')}.json"
            saved: dict[str, Any] = json.loads(file.read_text()) if file.exists() else {}
            if saved.get("theirs") != theirs:
                ran = run_in_jupyter(theirs, copy / (work_in or name.parent))
                saved = {"theirs": theirs, "ran": ran}
            pairs = match_cells(theirs, ours)
            wanted = [index for index, ran in enumerate(saved["ran"]) if ran]
            if saved.get("ours") != ours or any(
                saved["errors"][pairs[x]] for x in wanted if x in pairs
            ):
                saved |= {"ours": ours, "errors": run_in_etude(process, lesson, course.packages)}
            file.write_text(json.dumps(saved))
            counts.update(pages=1, cells=len(theirs), jupyter=len(wanted))
            for index in wanted:
                error = saved["errors"][pairs[index]] if index in pairs else "not a cell in Etude"
                is_magic = index not in pairs and NO_PYTHON.fullmatch(theirs[index]) is not None
                counts.update(etude=not error, magics=is_magic)
                if error:
                    print(f"{name}: {theirs[index].strip()[:60]!r}: {error}", flush=True)
            about = "\n".join(x for x in report if x.startswith(lesson.file) or name.name in x)
            for text in (x for x in raw_syntax(lesson) if x not in about):
                counts["raw"] += 1
                print(f"{lesson.file}: raw syntax that was not reported: {text!r}")
    share = counts["etude"] / max(1, counts["jupyter"])
    print(
        f"{counts['pages']} pages have {counts['cells']} cells. Jupyter runs {counts['jupyter']}."
    )
    print(f"Etude runs {counts['etude']} of those: {share:.1%}; the target is {TARGET:.0%}.")
    print(f"Of the rest, {counts['magics']} have only magics or shell commands.")
    print(f"Raw syntax that was not reported: {counts['raw']}.")
    raise SystemExit(share < TARGET or counts["raw"] > 0)


if __name__ == "__main__":
    main()
