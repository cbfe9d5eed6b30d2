"""Compares the time to load and check the bundled course with the time for ten copies of it.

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

NOISE_FACTOR = 1.25
"""The time may grow this much faster than the course, to allow for noise on a shared machine."""
CODE_FENCE = re.compile(r"(?m)^```python.*\n(?!>>>)")
"""The start of a block of code, other than a `>>>` session, which must start with its prompt."""


def write_copies(root: Path, times: int) -> Path:
    """Writes copies of the bundled course, with different names and code so that no cache helps."""
    course = load_course(bundled())
    slugs, paths = "|".join(course.exercises), "|".join(path.key for path in course.paths)
    exercise = rf"(?:^- |exercises/|\.\./)(?:{slugs})(?![\w-])"
    names = re.compile(rf"(?m)({exercise}|(?:\.\.|lessons|learn)/(?:{paths})(?=/))")
    shutil.copytree(
        bundled("exercises"), root / "exercises", ignore=lambda _, x: _all_but_helpers(x)
    )
    # Without the paths' titles, since the copies' folders have other names.
    settings = bundled("course.toml").read_text(encoding="utf-8").partition("[paths.")[0]
    (root / "course.toml").write_text(settings, encoding="utf-8")
    folders = [f"lessons/{path.key}" for path in course.paths]
    folders += [f"exercises/{slug}" for slug in course.exercises]
    for copy in range(times):
        for folder in folders:
            target = Path(shutil.copytree(bundled(folder), root / f"{folder}-{copy}"))
            for file in target.glob("*.md"):
                text = names.sub(rf"\1-{copy}", file.read_text(encoding="utf-8"))
                file.write_text(_add_comments(text, f"# copy {copy}"), encoding="utf-8")
    return root


def _add_comments(text: str, comment: str) -> str:
    """Starts each block of code with the comment, except in Parsons problems."""
    parts = re.split(r"(?ms)(^::: parsons$.*?^:::$)", text)
    parts[::2] = [CODE_FENCE.sub(rf"\g<0>{comment}\n", part) for part in parts[::2]]
    return "".join(parts)


def _all_but_helpers(names: list[str]) -> list[str]:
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
        problems = check_course(root, CheckOptions()).problems
        times["check"] = time.perf_counter() - start
        if problems:
            raise SystemExit(f"The copy has {len(problems)} problems, such as {problems[0]}")
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--times", type=int, default=10)
    parser.add_argument("--no-check", action="store_true", help="time only loading, which is quick")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        small = measure(write_copies(Path(scratch, "small"), 1), not args.no_check)
        large = measure(write_copies(Path(scratch, "large"), args.times), not args.no_check)
    limit = args.times * NOISE_FACTOR
    for name in small:
        ratio = large[name] / small[name]
        print(f"{name:7}{small[name]:8.2f} s{large[name]:9.2f} s{ratio:7.1f}x (at most {limit}x)")
    raise SystemExit(any(large[name] > limit * small[name] for name in small))


if __name__ == "__main__":
    main()
