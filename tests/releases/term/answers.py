"""An answer with a fault in it, to each exercise that has a format of its own."""

ROUNDS_DOWN = "def mean(xs):\n    return sum(xs) // len(xs)\n"
ONE_TEST = """\
import unittest

from averages import mean


class Means(unittest.TestCase):
    def test_half(self):
        self.assertEqual(mean([1, 2]), 1.5)
"""
DAWN = {
    "minutes": "def minutes(seconds):\n    return seconds // MINUTE",
    "added:code:0.5:ab12:minutes": "print(minutes(90))\nowls",
    "chart": 'plot(songs, kind="bar")',
    "reading": "The *second* is\nthe longest.",
}
FILES = {
    "average": {"averages.py": ROUNDS_DOWN},
    "greet": {"greet.py": 'print("Hello,", input()[:4])\n'},
    "test-the-mean": {"test_mean.py": ONE_TEST},
    "survey": {"field/notes.py": "def seconds():\n    return 90\n"},
    "count-up": {"count_up.py": "def total(xs):\n    return len(xs) and 1 + total(xs[1:])\n"},
    "double": {"double.py": "print(input() * 2)\n"},
}


def hand_in(learner, slug, **body):
    url = f"/api/v1/exercises/{slug}/submissions?wait=60"
    return learner.post(url, json=body or {"files": FILES[slug]}).raise_for_status().json()


def save_drafts(learner, page, drafts):
    for cell, source in drafts.items():
        edit = {"page": page, "cell": cell, "source": source}
        assert learner.put("/api/ui/drafts", json=edit).json()["warning"] is None


def hand_in_notebook(learner, slug, drafts):
    """Saves and submits the cells as the notebook's page does."""
    save_drafts(learner, slug, drafts)
    script = learner.post(f"/api/ui/notebooks/{slug}/script", json={"drafts": drafts})
    return hand_in(learner, slug, **script.raise_for_status().json())


def try_every_kind(teacher):
    """Returns the ids of the submissions, which later releases grade again."""
    perch = teacher.app.state.site.courses.first.exercises["perch"].exercise.solution
    made = [
        *(hand_in(teacher, slug) for slug in FILES),
        hand_in_notebook(teacher, "dawn", DAWN),
        hand_in(teacher, "count-up", code="def total(xs):\n    return sum(xs)\n"),
        hand_in(teacher, "perch", code=perch.replace("no room", "full")),
    ]
    return [x["id"] for x in made]
