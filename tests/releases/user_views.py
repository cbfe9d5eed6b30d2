"""Collects what a release's users see of their work. No result may depend on today's date."""

import json

from bs4 import BeautifulSoup
from sqlalchemy import select

from app.db.tables import submissions
from grader.api.rng import CaseId, Rng
from tests.releases.later_views import LATER_VIEWS
from tests.support.users import new_browser
from tests.web.account.steps import sign_in

LESSON = "/learn/sums/1"
COMMENT = "Try <b>this</b>:\n    sum(xs)"


def signed_in_browser(login, client):
    browser = new_browser(client)
    assert sign_in(browser, login).status_code == 303
    return browser


def user_views(client, users, names=None):
    """Returns the views with these names, or all of them. `users` has the users' secrets."""
    seen = first_views(client, users["tokens"])
    admin = signed_in_browser("teacher", client)
    for name, view in LATER_VIEWS.items():
        if names is None or name in names:
            seen[name] = view(admin, users)
    return json.loads(json.dumps(seen, default=str))


def as_recorded(today, recorded):
    """Returns today's value without the fields that were added after it was recorded."""
    if isinstance(today, dict) and isinstance(recorded, dict) and recorded:
        return {key: as_recorded(today[key], x) for key, x in recorded.items() if key in today}
    if isinstance(today, list) and isinstance(recorded, list) and len(today) == len(recorded):
        return [as_recorded(*pair) for pair in zip(today, recorded)]
    return today


def first_views(client, tokens):
    """Returns the views that every release has. `tokens` has each user's API token, by name."""
    teacher, ada = signed_in_browser("teacher", client), signed_in_browser("ada", client)
    lesson = BeautifulSoup(ada.get(LESSON).text, "html.parser")
    draft = ada.get("/api/ui/drafts?page=mean").json()["drafts"][""]
    others = ada.get("/api/ui/drafts/history?page=mean").json()["versions"]
    return {
        "marks": teacher.get("/teach/classes/1/export.csv").text.splitlines(),
        "work": {name: work_of(token, client) for name, token in tokens.items()},
        "ticked": [x.parent.text.strip() for x in lesson.select("[data-skill][checked]")],
        "chosen": [x.parent.text.strip() for x in lesson.select(".quiz [checked]")],
        "typed": [x["value"] for x in lesson.select(".quiz [placeholder]")],
        "first cell": lesson.select_one(".cell code").text,
        "drafts": [draft["source"], *(other["source"] for other in others if other["conflict_id"])],
        "hints": ada.put("/api/ui/exercises/mean/hints", json={"opened": 0}).json()["opened"],
        "comment": COMMENT in BeautifulSoup(ada.get("/assignments").text, "html.parser").text,
    }


def work_of(token, client):
    api = new_browser(client)
    api.headers["Authorization"] = f"Bearer {token}"
    with client.app.state.site.db.read() as connection:
        numbers = sorted(connection.scalars(select(submissions.c.id)))
    replies = (api.get(f"/api/v1/submissions/{number}") for number in numbers)
    shown = ("id", "exercise", "received_at", "code", "verdict", "score")
    progress = api.get("/api/v1/progress").json()
    return {
        "solved": progress["solved"],
        "levels": [[x["path"], x["level"], x["picked"], x["complete"]] for x in progress["levels"]],
        "submissions": [{key: x.json()[key] for key in shown} for x in replies if x.is_success],
    }


def hidden_draws(seed):
    """Returns values drawn from a seed. A regrade must draw the same ones in every release."""
    return [Rng(CaseId(seed, "typical", case)).size(2, 10**9) for case in range(4)]
