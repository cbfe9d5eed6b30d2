"""A page can change only the work of the user that it was drawn for."""

from urllib.parse import parse_qs, urlsplit

import pytest
from bs4 import BeautifulSoup

from tests.support.classes import make_class
from tests.support.users import add_user, signed_in
from tests.web.account.steps import copy_browser, sign_in, who
from tests.web.test_route_rules import ROUTE_RULES, send


@pytest.fixture
def client(make_client):
    return make_client()


def test_no_route_serves_a_page_that_was_drawn_for_someone_else(client):
    other, browser = add_user(client.app.state.site.db), signed_in(client, "instructor")
    for route, rule in ROUTE_RULES:
        if rule == "anyone" and route != "POST /account/sign-out":
            continue
        response = send(route, browser, headers={"Etude-User": str(other.id)})
        assert response.status_code == 412, route
        assert "Someone else" in response.json()["detail"]
        if route.startswith("POST ") and "/api/" not in route:
            assert send(route, browser, params={"drawn_for": other.id}).status_code == 412, route


def test_a_page_whose_session_has_ended_is_not_given_a_new_guest(client):
    response = client.get("/exercises/mean", headers={"Etude-User": "1"})
    assert (response.status_code, response.json()["detail"]) == (412, "You have been signed out.")
    assert not client.cookies


def test_a_visit_with_an_ended_session_says_so(client):
    assert "signed out" not in client.get("/").text
    ada = signed_in(client)
    copy = copy_browser(ada)
    ada.post("/account/sign-out")
    assert "You have been signed out" in copy.get("/").text


def test_a_guests_page_goes_on_working_for_the_account_that_they_signed_in_to(client):
    ada, bo = signed_in(client), signed_in(client)
    client.get("/")
    guest = {"Etude-User": str(client.get("/api/ui/session").json()["user"]["id"])}
    sign_in(client, ada.user.login)
    assert client.get("/api/ui/session", headers=guest).json()["user"]["id"] == ada.user.id
    assert bo.get("/api/ui/session", headers=guest).status_code == 412


def test_every_form_that_posts_names_its_user(client):
    teacher, class_ = signed_in(client, "instructor"), make_class(client.app.state.site.db)
    actions = []
    for url in ("/account", "/teach", "/teach/users?q=a%26b", f"{class_.url}/settings"):
        page = BeautifulSoup(teacher.get(url).text, "html.parser")
        actions += [form["action"] for form in page.select("form[method=post]")]
    assert len(actions) > 10
    for action in actions:
        assert parse_qs(urlsplit(action).query)["drawn_for"] == [str(teacher.user.id)]


def test_a_refused_form_shows_what_was_typed_but_no_password(client):
    teacher, stale = signed_in(client, "instructor"), {"drawn_for": 999}
    page = teacher.post("/teach/classes", params=stale, data={"name": "<b>Spring</b>"}).text
    assert "&lt;b&gt;Spring" in page and "Spring" not in teacher.get("/teach").text
    page = teacher.post("/account/password", params=stale, data={"current": "hunter2"}).text
    assert "This was not saved" in page and "hunter2" not in page
    assert who(teacher) == teacher.user.login
