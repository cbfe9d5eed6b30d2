"""Loading and checking grow in proportion to the course: the bundled one, against ten of it.

python -m benchmarks.course_size [--times N] [--no-check]
"""

import argparse
import re
import shutil
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from app.authoring.checking import CheckOptions, check_course
from app.bundled import bundled
from app.course import CourseReader, load_course

SLACK = 1.25
"""How much longer than in proportion still passes, for the noise of a shared machine."""


def multiply(root: Path, times: int) -> Path:
    """Copies of the bundled course, with names and code that differ so that no cache helps."""
    course = load_course(bundled())
    slugs, paths = "|".join(course.exercises), "|".join(path.key for path in course.paths)
    exercise = rf"(?:^- |exercises/|\.\./)(?:{slugs})(?![\w-])"
    names = re.compile(rf"(?m)({exercise}|(?:\.\.|lessons|learn)/(?:{paths})(?=/))")
    shutil.copytree(bundled("exercises"), root / "exercises", ignore=lambda _, x: _folders(x))
    shutil.copy(bundled("course.toml"), root)
    homes = [f"lessons/{path.key}" for path in course.paths]
    homes += [f"exercises/{slug}" for slug in course.exercises]
    for copy in range(times):
        for home in homes:
            made = Path(shutil.copytree(bundled(home), root / f"{home}-{copy}"))
            for file in made.glob("*.md"):
                text = names.sub(rf"\1-{copy}", file.read_text(encoding="utf-8"))
                text = re.sub(r"(?m)^```python.*\n", rf"\g<0># copy {copy}\n", text)
                file.write_text(text, encoding="utf-8")
    return root


def _folders(names: list[str]) -> list[str]:
    return [name for name in names if not name.endswith(".py")]


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def measure(root: Path, check: bool) -> dict[str, float]:
    reader = CourseReader(root)
    course = reader.read().course
    print(f"{len(course.lessons)} lessons and {len(course.exercises)} exercises", flush=True)
    times = {"load": min(seconds(lambda: load_course(root)) for _ in range(3))}
    longest = max(course.lessons, key=lambda lesson: len(lesson.parts))
    with (root / longest.file).open("a", encoding="utf-8") as file:
        file.write("\nAn edit.\n")
    times["reload"] = seconds(reader.read)
    if check:
        start = time.perf_counter()
        faults = check_course(root, CheckOptions()).faults
        times["check"] = time.perf_counter() - start
        if faults:
            raise SystemExit(f"The copy has {len(faults)} faults, such as {faults[0]}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--no-check", action="store_true", help="time only loading, which is quick")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small = measure(multiply(Path(scratch, "small"), 1), not args.no_check)
        large = measure(multiply(Path(scratch, "large"), args.times), not args.no_check)
    limit = args.times * SLACK
    for name in small:
        ratio = large[name] / small[name]
        print(f"{name:7}{small[name]:8.2f} s{large[name]:9.2f} s{ratio:7.1f}x (at most {limit}x)")
    raise SystemExit(any(large[name] > limit * small[name] for name in small))


if __name__ == "__main__":
    main()
