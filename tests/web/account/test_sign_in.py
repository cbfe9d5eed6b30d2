from datetime import timedelta

import pytest

from app.accounts.merging import merge_guest
from app.db.columns import now
from app.db.tables import tokens
from app.web.account.forms import local_redirect
from tests.support.users import new_browser
from tests.web.account.steps import (
    can_use_api,
    copy_browser,
    post,
    problem_in,
    saved_draft,
    sign_in,
    sign_up,
    who,
    write_draft,
)


def test_a_guest_who_signs_up_keeps_their_work_and_picks_under_a_new_token(browser):
    write_draft(browser, "mine")
    old_token, progress = copy_browser(browser), browser.get("/api/v1/progress").json()
    assert sign_up(browser).status_code == 303
    assert (who(browser), saved_draft(browser)) == ("bo", "mine")
    assert browser.get("/api/v1/progress").json() == progress
    assert not can_use_api(old_token)


def test_a_guest_who_signs_in_brings_their_work_under_a_new_token(browser, ada):
    write_draft(browser, "from the lab")
    old_token = copy_browser(browser)
    sign_in(browser, " ADA@Example.org ")
    assert (who(browser), saved_draft(ada)) == ("ada@example.org", "from the lab")
    assert not can_use_api(old_token)


def test_signing_in_as_someone_else_ends_the_old_session_and_takes_nothing(browser, ada):
    sign_up(browser)
    write_draft(browser, "Bo's")
    old = copy_browser(browser)
    sign_in(browser, "ada@example.org")
    assert (who(old), saved_draft(browser)) == (None, None)


def test_a_wrong_password_and_an_unknown_login_get_the_same_answer(browser, ada):
    write_draft(browser, "mine")
    wrong, unknown = sign_in(browser, "ada@example.org", "wrong"), sign_in(browser, "no\0body")
    assert (wrong.status_code, problem_in(wrong)) == (unknown.status_code, problem_in(unknown))
    assert (who(browser), saved_draft(browser)) == (None, "mine")


def test_signing_out_ends_the_session_itself_but_never_a_guests(browser, ada):
    kept = copy_browser(ada)
    post(ada, "/account/sign-out")
    assert (who(ada), who(kept)) == (None, None)
    write_draft(browser, "mine")
    post(browser, "/account/sign-out")
    assert saved_draft(browser) == "mine"


def test_a_session_expires_after_a_month_unused_but_a_guests_does_not(browser, ada):
    def pass_days(days):
        with browser.app.state.site.db.write() as connection:
            for token in connection.execute(tokens.select()).all():
                earlier = tokens.update().values(used_at=token.used_at - timedelta(days))
                connection.execute(earlier.filter_by(id=token.id))

    browser.get("/")
    for _ in range(2):
        pass_days(29)
        assert can_use_api(ada)
    pass_days(31)
    assert (can_use_api(ada), can_use_api(browser)) == (False, True)


def test_on_a_shared_computer_no_cookie_outlasts_the_browser(browser, ada):
    sign_in(browser, "ada@example.org", shared="on")
    browser.get("/")
    assert [cookie.expires for cookie in browser.cookies.jar] == [None]
    sign_in(home := new_browser(browser), "ada@example.org")
    assert all(cookie.expires > now().timestamp() for cookie in home.cookies.jar)


def test_signing_in_leads_back_to_the_page_that_asked_for_it(browser, instructor):
    assert 'name="next" value="/teach/users?q=a%20b"' in browser.get("/teach/users?q=a%20b").text
    response = sign_in(browser, instructor.user.login, next="/teach/users?q=a%20b")
    assert response.headers["location"] == "/teach/users?q=a%20b"


@pytest.mark.parametrize(
    "target", ["https://x.test", "//x.test", "/\\x.test", "/\t/x.test", "x.test", "/a\n", ""]
)
def test_signing_in_never_leads_to_another_site(target):
    assert local_redirect(target).headers["location"] == "/"


def test_a_form_that_is_refused_says_why_keeps_what_was_typed_and_makes_nothing(browser, ada):
    for form, problem in [
        ({"login": "Ａda@example.org"}, "has this login already"),
        ({"login": "b o"}, "cannot contain spaces"),
        ({"login": "b\u200bo"}, "invisible"),
        ({"login": "b" * 255}, "at most 254"),
        ({"name": " "}, "Type a name"),
        ({"name": "Bo\0"}, "control characters"),
        ({"password": "short"}, "at least 10"),
        ({"again": "a typing mistake"}, "passwords differ"),
        ({"code": "no such code"}, "No class has this code"),
    ]:
        response = sign_up(browser, **{"name": '"><b>Bo', **form})
        assert (response.status_code, who(browser)) == (422, None)
        assert problem in problem_in(response)
        assert "<b>" not in response.text
        assert "correct horse" not in response.text
    assert 'value="&#34;&gt;&lt;b&gt;Bo"' in response.text
    assert sign_up(browser).status_code == 303


def test_with_the_roster_only_nobody_signs_up_uninvited(browser, instructor):
    post(instructor, "/teach/users/policy", sign_up="roster", guests="on")
    assert "<form" not in browser.get("/account/sign-up").text
    assert (sign_up(browser).status_code, who(browser)) == (403, None)


def test_with_guests_off_a_former_guest_gets_their_work_back_by_signing_up(browser, instructor):
    write_draft(browser, "mine")
    post(instructor, "/teach/users/policy", sign_up="open")
    assert browser.post("/api/v1/guests").status_code == 403
    assert browser.get("/learn/demo/1").url.path == "/account/sign-in"
    sign_up(browser)
    assert saved_draft(browser) == "mine"


def test_a_guest_merged_during_a_request_gets_a_clear_error(browser, ada, monkeypatch):
    site = browser.app.state.site
    store = site.grading.store

    def merge_first(submission):
        with site.db.write() as connection:
            merge_guest(submission.learner, ada.user, connection)
        return store(submission)

    monkeypatch.setattr(site.grading, "store", merge_first)
    browser.get("/")
    reply = browser.post("/api/v1/exercises/mean/submissions", json={"code": "pass"})
    assert (reply.status_code, "not saved" in reply.json()["detail"]) == (503, True)
