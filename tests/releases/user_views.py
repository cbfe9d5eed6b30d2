"""Collects what a release's users see of their work. No result may depend on today's date."""

from bs4 import BeautifulSoup

from grader.api.rng import CaseId, Rng
from tests.support.users import new_browser
from tests.web.account.steps import sign_in

LESSON = "/learn/sums/1"
COMMENT = "Try <b>this</b>:\n    sum(xs)"


def signed_in_browser(login, client):
    browser = new_browser(client)
    assert sign_in(browser, login).status_code == 303
    return browser


def user_views(client, tokens):
    """Returns what the users see. `tokens` maps each user's name to their API token."""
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
    replies = (api.get(f"/api/v1/submissions/{number}") for number in range(1, 20))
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
