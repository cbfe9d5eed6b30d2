import json
from zipfile import ZipFile

import pytest

from tests.support.classes import make_class
from tests.support.commands import etude
from tests.support.users import signed_in
from tests.web.account.steps import NEW_PASSWORD, can_use_api, post, sign_up, who, write_draft


@pytest.fixture
def users(tmp_path):
    def run(*arguments, **options):
        words = ["users", *arguments, "--data", str(tmp_path / "data")]
        return etude(*words, **options)

    return run


def test_a_site_can_be_closed_before_its_first_start(users, make_client):
    assert users("policy", "--guests", "off").exit_code == 0
    assert users("policy", "--sign-up", "roster").output == "Sign-up: roster\nGuests: off\n"
    browser = make_client()
    assert (sign_up(browser).status_code, browser.post("/api/v1/guests").status_code) == (403, 403)


def test_the_links_that_it_prints_work_on_the_running_site(users, make_client):
    browser, url = make_client(), ("--url", "http://localhost/")
    sign_up(browser, users("invite", "--role", "instructor", *url).output.strip())
    listed = json.loads(users("list", "--json").output)
    assert listed == [{"name": "Bo Example", "login": "bo", "role": "instructor"}]
    users("sign-out", "bo")
    assert who(browser) is None
    link = users("reset", "BO", *url).output.strip()
    post(browser, link, password=NEW_PASSWORD, again=NEW_PASSWORD)
    assert who(browser) == "bo"


def test_export_never_overwrites_and_delete_needs_confirmation(
    users, make_client, small_course, tmp_path
):
    ada, file = signed_in(make_client(), login="ada"), tmp_path / "ada.zip"
    write_draft(ada, "mine")
    export = ("export", "ada", file, "--course", small_course)
    assert [users(*export).exit_code for _ in range(2)] == [0, 1]
    assert {"account.json", "exercises/mean/draft.py"} <= set(ZipFile(file).namelist())
    users("delete", "ada", input="n\n")
    assert can_use_api(ada)
    users("delete", "ada", "--yes")
    assert not can_use_api(ada)


def test_a_refusal_says_why(users, make_client):
    signed_in(make_client(), "instructor", login="ada")
    for arguments, reason in [
        (("reset", "bo"), 'No account has the login "bo"'),
        (("role", "ada", "learner"), "only administrator"),
    ]:
        result = users(*arguments)
        assert (result.exit_code, reason in result.output) == (1, True)
    assert users("list").output.startswith("instructor  ada  ")


def test_no_link_is_made_in_a_mistyped_folder(users, tmp_path):
    assert "no such folder" in users("invite").output
    assert not (tmp_path / "data").exists()


def test_the_first_instructor_is_the_administrator_and_later_ones_are_not(users, make_client):
    client = make_client()
    ada, bo = signed_in(client, login="ada"), signed_in(client, login="bo")
    for login in "ada", "ada", "bo":
        assert users("role", login, "instructor").exit_code == 0
    assert [x.get("/teach/users").status_code for x in (ada, bo)] == [200, 403]
    users("role", "bo", "administrator")
    users("role", "ada", "instructor")
    listed = users("list").output.splitlines()
    assert [line.split()[:2] for line in listed if "(administrator)" in line] == [
        ["instructor", "bo"]
    ]


def test_an_assistant_is_given_every_class_or_the_one_that_is_named(users, make_client):
    client = make_client()
    classes = [make_class(client.app.state.site.db, name) for name in ("Autumn", "Spring")]

    def opens(browser):
        return [x.name for x in classes if browser.get(x.url).status_code == 200]

    ada = signed_in(client, login="ada")
    users("role", "ada", "assistant")
    assert opens(ada) == ["Autumn", "Spring"]
    users("role", "ada", "learner", "--class", "autumn")
    assert opens(ada) == ["Spring"]
    invite = ("invite", "--class", "Autumn", "--url", "http://localhost")
    assert "must be assistant or instructor" in users(*invite).output
    sign_up(client, users(*invite, "--role", "assistant").output.strip())
    assert opens(client) == ["Autumn"]
