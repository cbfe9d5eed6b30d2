"""`python -m tests.releases.record` records this version. Its folder needs its courses first."""

import json
import re
import sqlite3
import sys
import tomllib
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import grader
from tests.releases.clock import clock_at
from tests.releases.interface import format_words, interface
from tests.releases.records import courses_of, offline, restore_database
from tests.releases.term.whole_term import teach_a_term
from tests.releases.user_views import hidden_draws, user_views
from tests.support.sites import open_client

ROOT = Path(__file__).parents[2]
HEADER = "-- Test data. The secret, the private key and the passwords here protect nothing.\n"


def record(release, scratch):
    require_every_format(release)
    users = teach_a_term(courses_of(release), scratch)
    with closing(sqlite3.connect(scratch / "data/etude.sqlite3")) as connection:
        dump = "\n".join(connection.iterdump()) + "\n"
        (seed,) = connection.execute("SELECT seed FROM submissions WHERE id = 1").fetchone()
    # The mocks' ports will be someone else's. No host under .invalid can ever exist.
    dump = re.sub(r"http://127\.0\.0\.1:(\d+)", r"https://mock-\1.invalid", dump)
    for path in (scratch, ROOT, sys.base_prefix + "/lib"):
        assert str(path) not in dump, f"The database names {path}"
    (release / "database.sql").write_text(HEADER + dump, "utf-8")

    seen, public = look_at(release, users, scratch / "today")
    with clock_at(datetime.now(UTC) + timedelta(days=3653)):
        later, _ = look_at(release, users, scratch / "in-ten-years")
    changed = [name for name in seen if seen[name] != later[name]]
    assert not changed, f"These views depend on the date, or on chance: {changed}"
    notes = {**users, "seen": seen, "hidden": hidden_draws(seed)}
    (release / "users.json").write_text(json.dumps(notes, indent=1) + "\n")
    (release / "interface.txt").write_text("".join(f"{line}\n" for line in sorted(public)))


def look_at(release, users, data):
    """Restores the recorded database as a test does. Returns the views and the interface."""
    restore_database(release, data)
    with offline(), open_client(courses_of(release), data) as client:
        return user_views(client, users), interface(client)


def require_every_format(release):
    text = "\n".join(
        file.read_text("utf-8")
        for suffix in ("md", "toml", "py", "ipynb")
        for file in release.rglob(f"*.{suffix}")
    )
    uses = {
        "course.toml": r"^\[*{}\b",
        "front matter": "^{}:",
        "block": "::: {}",
        "alert": r"\[!{}\]",
        "notebook tag": '"{}"',
        "grader": r"^from grader import .*\b{}\b",
    }
    unused = [
        f"{place}: {word}"
        for place, word in [*format_words(), *(("grader", name) for name in grader.__all__)]
        if not re.search(uses.get(place, "^```.* {}").format(word), text, re.MULTILINE)
    ]
    assert not unused, f"Add a use of each of these to {release.name}'s course: {unused}"


if __name__ == "__main__":
    # The installed package may still have the last release's version.
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with TemporaryDirectory() as folder:
        record(Path(__file__).with_name(version), Path(folder))
