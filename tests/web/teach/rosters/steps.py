"""Helpers shared by the tests of the roster pages."""

import csv
import io

from bs4 import BeautifulSoup

from app.teaching.rosters.roster import get_roster, list_learner_classes


def roster_names(class_, db):
    with db.read() as connection:
        return [enrolment.name for enrolment in get_roster(class_, connection)]


def is_enrolled(class_, browser):
    with browser.app.state.site.db.read() as connection:
        return class_ in list_learner_classes(browser.user, connection)


def form_inputs(page, selector="input[type=hidden]"):
    return [
        (x["name"], x["value"]) for x in BeautifulSoup(page.text, "html.parser").select(selector)
    ]


def invitation_links(class_, instructor):
    text = instructor.post(f"{class_.url}/invitations").content.decode("utf-8-sig")
    return {line["Name"]: line["Link"] for line in csv.DictReader(io.StringIO(text))}
