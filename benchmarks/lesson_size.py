"""Compares a lesson of 10,000 cells with one of 1,000: loading it, and sending its page.

python -m benchmarks.lesson_size
"""

import tempfile
import time
from pathlib import Path

from starlette.testclient import TestClient

from app.cli.common import load_settings
from app.course import load_course
from app.web.factory import create_app
from app.web.server import tune_garbage_collector
from app.web.site import open_site

SMALL, LARGE, MAX_RATIO = 1000, 10_000, 15
STEPS = ("Loading", "First page", "Later pages")


def write_lesson(cells: int, root: Path) -> None:
    """Each cell needs all those above it, which is the hardest case for their analysis."""
    parts = ["# A long lesson", "```python\ntotals = [0]\n```"]
    for n in range(1, cells):
        parts += [f"## Part {n}"] * (n % 10 == 1)
        parts += [f"Step {n}.", f"```python\nx{n} = totals[-1] + 1\ntotals.append(x{n})\n```"]
    (root / "lessons/long").mkdir(parents=True)
    (root / "lessons/long/01-long.md").write_text("\n\n".join(parts))


def measure(cells: int, folder: Path) -> list[float]:
    """Returns the processor time of each step."""
    write_lesson(cells, folder / "course")
    start = time.process_time()
    course = load_course(folder / "course")
    loading, pages = time.process_time() - start, []
    with (
        open_site(load_settings({"data": folder / "data"}), [course]) as site,
        TestClient(create_app(site), "http://localhost") as client,
    ):
        client.get("/").raise_for_status()
        tune_garbage_collector()
        for _ in range(4):
            start = time.process_time()
            page = client.get("/learn/long/1").raise_for_status()
            pages.append(time.process_time() - start)
    assert page.text.count('<div class="cell" ') == cells
    return [loading, pages[0], min(pages[1:])]


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        _, small, large = (measure(n, Path(scratch, str(n))) for n in (10, SMALL, LARGE))
    print(f"{'Cells':12}{SMALL:10}{LARGE:10}")
    for step, x, y in zip(STEPS, small, large, strict=True):
        print(f"{step:12}{x:8.2f} s{y:8.2f} s{y / x:7.1f}x (at most {MAX_RATIO}x)")
    raise SystemExit(any(y > MAX_RATIO * x for x, y in zip(small, large, strict=True)))


if __name__ == "__main__":
    main()
