"""A level that was completed with release 0.1.0 stays complete as its course grows."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.bundled import bundled
from app.course import load_course
from tests.releases.records import restore_database
from tests.releases.user_views import work_of
from tests.support.small_course import SOLUTIONS, write_exercise

RELEASE = Path(__file__).with_name("0.1.0")

BUNDLED_REQUIRED = {
    "algorithms/1": "any-ticket-used-twice draw-up-the-league-table when-is-the-next-bus "
    "the-score-to-beat",
    "ml/1": "take-the-table-apart one-colour-for-each-fruit how-far-apart-are-two-fruits",
    "ml/2": "how-often-is-the-bar-right copy-the-nearest-fruit an-exam-it-has-not-seen "
    "can-the-camera-weigh-fruit",
    "ml/3": "which-bird-is-singing how-many-cones-this-hour seconds-should-not-outvote-acidity "
    "is-the-line-better-than-a-guess how-likely-is-refund-in-a-billing-ticket "
    "sort-the-tickets-by-topic",
    "ml/4": "walk-down-to-the-line pick-the-learning-rate a-line-in-any-units",
    "ml/5": "four-ways-to-measure-far where-should-the-depots-go what-is-this-flat-worth "
    "keep-the-weights-small",
    "ml/6": "how-wide-is-the-street three-kernels rings-no-line-can-split",
    "stats/1": "the-average-of-averages the-house-in-the-middle sort-the-parcels-into-bins",
    "stats/2": "how-steady-is-the-oven a-handful-from-the-sack which-was-your-best-exam",
    "stats/3": "do-they-rise-together will-the-top-scorer-do-it-again which-machine-made-it",
}
"""What each level of the bundled course required in that release."""


def test_no_bundled_level_requires_more_than_it_did():
    course = load_course(bundled())
    for key, slugs in BUNDLED_REQUIRED.items():
        assert set(course.lesson_keyed(key).required) <= set(slugs.split()), key


def pass_exercises(database, learner_id, slugs):
    """Copies one of the learner's passes to each exercise, in the release's own tables."""
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.row_factory = sqlite3.Row

        def copy(table, row, **changes):
            row = {**row, "id": None, **changes}
            marks = ", ".join("?" * len(row))
            return connection.execute(f"INSERT INTO {table} VALUES ({marks})", [*row.values()])

        grading = connection.execute(
            "SELECT g.* FROM gradings g JOIN submissions s ON s.id = g.submission_id "
            "WHERE s.learner_id = ? AND g.current AND g.verdict = 'passed'",
            [learner_id],
        ).fetchone()
        submission = connection.execute(
            "SELECT * FROM submissions WHERE id = ?", [grading["submission_id"]]
        ).fetchone()
        for slug in slugs:
            added = copy("submissions", submission, exercise=slug, idempotency_key=None)
            copy("gradings", grading, submission_id=added.lastrowid)


def grow(root):
    """Adds a level, a topic, and practice to a topic that had some and to one that had none."""
    for name in ("total", "largest", "smallest"):
        write_exercise(root, name, SOLUTIONS[name])
    sums, birds = root / "lessons/sums/01-the-mean.md", root / "lessons/birds/2-guessing.md"
    text = sums.read_text("utf-8").replace("- tally\n", "- tally\n- total\n")
    sums.write_text(f"{text}\n## More\n\n::: practice\n- smallest\n:::\n", "utf-8")
    birds.write_text(f"{birds.read_text('utf-8')}\n::: practice\n- largest\n:::\n", "utf-8")
    (root / "lessons/birds/3-more.md").write_text("# More\n\n::: required\n- total\n:::\n")
    return root


@pytest.mark.sqlite
def test_completed_levels_stay_complete_and_others_gain_the_new_practice(make_client, tmp_path):
    database = restore_database(RELEASE, tmp_path / "data")
    pass_exercises(database, learner_id=2, slugs=["tally", "longest", "guess", "lookup"])
    client = make_client(grow(shutil.copytree(RELEASE / "course", tmp_path / "grown")))
    tokens = json.loads((RELEASE / "users.json").read_text())["tokens"]

    for _visit in range(2):
        assert work_of(tokens["ada"], client)["levels"] == [
            ["sums", 1, ["tally", "longest"], True],
            ["birds", 2, [], True],
            ["birds", 3, [], False],
        ]
    assert work_of(tokens["bo"], client)["levels"][:2] == [
        ["sums", 1, ["tally", "longest", "smallest"], False],
        ["birds", 2, ["largest"], False],
    ]
