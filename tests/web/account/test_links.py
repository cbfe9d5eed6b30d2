from concurrent.futures import ThreadPoolExecutor

import pytest

from app.accounts.links import create_first_instructor_link
from app.db.columns import now
from app.db.tables import links, metadata
from tests.support.users import PASSWORD, new_browser, signed_in
from tests.web.account.steps import (
    NEW_PASSWORD,
    draft_of,
    post,
    script_of,
    secret_in,
    sign_in,
    sign_up,
    uses_api,
    who,
    write_draft,
)


def invitation(instructor, role="assistant"):
    return secret_in(post(instructor, "/teach/users/invitations", role=role, name="Bo Example"))


def reset_link(instructor, browser):
    return secret_in(post(instructor, f"/teach/users/{browser.learner.id}/reset"))


def works(link, browser):
    return new_browser(browser).get(link).status_code == 200


def test_only_one_of_the_links_that_starts_have_printed_makes_an_instructor(browser):
    db = browser.app.state.site.db
    first, second = create_first_instructor_link(db), create_first_instructor_link(db)
    sign_up(browser, first)
    assert browser.get("/teach/users").url.path == "/teach/users"
    assert sign_up(new_browser(browser), second, login="cy").status_code == 404
    assert create_first_instructor_link(db) is None


def test_an_invitation_gives_its_role_when_all_else_is_closed(browser, instructor):
    write_draft(browser, "mine")
    post(instructor, "/teach/users/policy", sign_up="roster")
    sign_up(browser, invitation(instructor), role="instructor")
    assert "are an assistant" in browser.get("/account").text
    assert draft_of(browser) == "mine"


def test_neither_looking_nor_a_refused_form_uses_a_link_up(browser, instructor, ada):
    link = invitation(instructor)
    page = browser.get(link)
    assert page.headers["Referrer-Policy"] == "strict-origin"
    assert page.headers["Cache-Control"] == "no-store"
    assert sign_up(browser, link, login="ada@example.org").status_code == 422
    assert sign_up(browser, link).status_code == 303
    assert not works(link, browser)


def test_of_several_who_send_one_link_at_once_only_one_gets_in(browser, instructor):
    link = invitation(instructor)
    with ThreadPoolExecutor(4) as pool:
        answers = pool.map(
            lambda x: sign_up(new_browser(browser), link, login=x).status_code, "abcd"
        )
    assert list(answers).count(303) == 1


def test_accepting_an_invitation_raises_a_role_and_never_lowers_one(instructor, ada):
    for browser in (ada, instructor):
        assert post(browser, invitation(instructor) + "/accept").status_code == 303
    assert "are an assistant" in ada.get("/account").text
    assert "are an instructor" in instructor.get("/account").text


def test_a_reset_closes_every_other_way_in(browser, instructor, ada):
    script, link = script_of(ada), reset_link(instructor, ada)
    assert who(ada)
    post(browser, link, password=NEW_PASSWORD, again=NEW_PASSWORD)
    assert (who(browser), who(ada), uses_api(script)) == ("ada@example.org", None, False)
    assert not works(link, browser)
    assert sign_in(ada, "ada@example.org").status_code == 422
    assert sign_in(ada, "ada@example.org", NEW_PASSWORD).status_code == 303


def test_a_reset_cannot_be_accepted_as_an_invitation(browser, instructor, ada):
    link = reset_link(instructor, ada)
    assert post(signed_in(browser), f"{link}/accept").status_code == 409
    assert works(link, browser)


@pytest.mark.parametrize("action", ["reset", "role"])
def test_a_reset_ends_with_a_newer_one_or_a_new_role(instructor, ada, action):
    link = reset_link(instructor, ada)
    post(instructor, f"/teach/users/{ada.learner.id}/{action}", role="instructor")
    assert not works(link, ada)


def test_a_demoted_instructor_has_no_way_back_through_their_own_links(instructor, ada):
    leaving = signed_in(ada, "instructor")
    theirs = [invitation(leaving, "instructor"), reset_link(leaving, instructor)]
    other = invitation(instructor)
    post(instructor, f"/teach/users/{leaving.learner.id}/role", role="assistant")
    assert [works(link, ada) for link in (*theirs, other)] == [False, False, True]


def test_a_new_password_ends_the_links_that_the_old_one_could_have_made(instructor, ada):
    made = [invitation(instructor, "instructor"), reset_link(instructor, ada)]
    form = {"current": PASSWORD, "password": NEW_PASSWORD, "again": NEW_PASSWORD}
    assert post(instructor, "/account/password", **form).status_code == 303
    assert [works(link, ada) for link in made] == [False, False]


def test_a_link_ends_when_it_is_revoked_or_expires_and_is_not_stored(browser, instructor):
    revoked, expiring = invitation(instructor), invitation(instructor)
    post(instructor, "/teach/users/invitations/1/revoke")
    assert (works(revoked, browser), works(expiring, browser)) == (False, True)
    db = browser.app.state.site.db
    with db.write() as connection:
        connection.execute(links.update().values(expires_at=now()))
    assert not works(expiring, browser)
    with db.read() as connection:
        stored = repr(
            [connection.execute(table.select()).all() for table in metadata.sorted_tables]
        )
    assert "Bo Example" in stored
    assert expiring.rpartition("/")[2] not in stored
