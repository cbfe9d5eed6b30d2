"""Private exercises for the small course, and a walk through every route that a learner can use."""

import io
import re
from zipfile import ZipFile

from tests.support.courses import exercise, write
from tests.support.notebooks import cell, ipynb
from tests.web.route_rules import ROUTE_RULES

SECRET = re.compile("quokka|vault", re.IGNORECASE)
"""Every slug here has the second word, and every text and file has the first."""

SOLUTION = "def total(xs):\n    return sum(xs)\n"
STARTER = "def total(xs):\n    ...  # quokka\n"

# These would change what the other routes answer.
SKIPPED = (
    "POST /account/sign-out",
    "POST /account/sessions/revoke",
    "POST /account/delete",
    "POST /assignments/exams/{assignment_id}/start",
    "POST /assignments/exams/{assignment_id}/finish",
    "POST /api/ui/drafts/history",
)
QUERIES = {"GET /search": ["q=quokk", "q=quokkas", "q=qwokka", "q=total"]}


def private_exercise(slug):
    statement = f"""\
        ---
        private: true
        ---
        # The quokka of {slug}

        Write `total(xs)` for each quokka. ![A quokka](../../images/{slug}.svg)

        ::: hint
        A quokka's hint.
        :::
        """
    files = exercise(slug, exercise_md=statement, starter_py=STARTER, data_csv="quokka\n")
    return {**files, f"images/{slug}.svg": "<svg>quokka</svg>"}


def private_notebook(slug):
    def notebook(answer):
        text = cell("markdown", "ask", "Count the quokkas.", "question:q1")
        return ipynb([text, cell("code", "count", f"count = {answer}", "question:q1")])

    files = {
        "exercise.md": "---\nprivate: true\n---\n# A quokka's notebook\n",
        "starter.ipynb": notebook("..."),
        "solution.ipynb": notebook("3"),
        "examples/q1.py": "# %% Counts a quokka\nassert count > 0\n",
        "tests/q1.py": "assert count == 3\n",
        "data.csv": "quokka\n",
    }
    return {f"exercises/{slug}/{name}": text for name, text in files.items()}


def add_private_exercises(root, *slugs):
    """Adds an exercise for each slug. One that ends in "notebook" is a notebook."""
    for slug in slugs:
        write(root, (private_notebook if slug.endswith("notebook") else private_exercise)(slug))
    return root


def walk(client, slug, rules=(), **parameters):
    """Requests every route, about this exercise wherever it can be named. Returns the replies.

    `rules` limits it to the routes with those rules.
    """
    body = {
        "page": slug,
        "exercise": slug,
        "source": "",
        "writer": "a",
        "opened": 1,
        "level": 1,
        "drafts": {},
    }
    body |= {"cells": [{"name": "a", "source": "print(open('data.csv').read())"}]}
    body |= {"code": "", "question": "q1", "text": "a"}
    parameters = {"path": "demo", "level": "1", "slug": slug, "class_id": "1", **parameters}
    replies = {}
    for route, rule in ROUTE_RULES:
        if rules and rule not in rules:
            continue
        method, path = route.split()
        files = [f"exercises/{slug}/data.csv", f"images/{slug}.svg"] if "{file" in path else [""]
        for file in files if route not in SKIPPED else ():
            named = {**parameters, "file": file}
            url = re.sub(r"\{(\w+).*?\}", lambda x, named=named: named.get(x[1], "999999"), path)
            for query in QUERIES.get(route, [f"page={slug}&wait=30" if "/api/" in url else ""]):
                sent = {} if method == "GET" else {"json": body}
                reply = client.request(method, f"{url}?{query}", follow_redirects=False, **sent)
                name = f"{route} {file.partition('/')[0]}{query if route in QUERIES else ''}"
                replies[name.strip()] = reply.status_code, content(reply)
    return replies


def content(reply):
    """Returns a reply's text and its redirect or, for a zip, its names and its files' text."""
    if reply.headers.get("content-type") != "application/zip":
        return reply.text + reply.headers.get("location", "")
    archive = ZipFile(io.BytesIO(reply.content))
    return "\n".join(f"{name}\n{archive.read(name).decode()}" for name in archive.namelist())


def leaks(replies, slug):
    """Returns the routes whose reply has a secret word, other than one that was sent to it."""
    sent = re.compile(rf"{slug}|(value=\"|“|<title>|q%3D)quokkas")
    return [route for route, (_, text) in replies.items() if SECRET.search(sent.sub("", text))]


def assert_unknown(client, slug, **parameters):
    """Fails unless every route treats the exercise as it treats one that does not exist."""
    replies, unknown = (walk(client, x, **parameters) for x in (slug, "no-such-thing"))
    assert leaks(replies, slug) == []
    assert {x: reply[0] for x, reply in replies.items()} == {x: y[0] for x, y in unknown.items()}
    for route, (status, text) in replies.items():
        if status >= 400 and text.startswith("{"):
            assert text.replace(slug, "no-such-thing") == unknown[route][1], route
