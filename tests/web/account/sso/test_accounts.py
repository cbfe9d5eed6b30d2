"""Which account a single sign-on opens, and what a user with no password can do."""

from datetime import timedelta

from app.accounts.links import create_first_instructor_link, create_roster_links
from app.accounts.policy import Policy, set_policy
from app.accounts.users import find_account_by_login, list_accounts
from app.teaching import user_admin
from app.teaching.rosters.enrolment import claim_enrolment, list_applicants
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import add_enrolment, find_enrolment
from tests.support.classes import make_class
from tests.support.users import PASSWORD, add_user, new_browser, signed_in
from tests.web.account.sso.steps import ADA, BO, secret_of, sso, visit_provider
from tests.web.account.steps import (
    NEW_PASSWORD,
    api_client_for,
    can_use_api,
    post,
    problem_in,
    saved_draft,
    sign_in,
    sign_up,
    who,
    write_draft,
)

LOGIN = "ada@example.org"


def write(db, function, *args):
    with db.write() as connection:
        return function(*args, connection)


def list_on_roster(db, class_, email=LOGIN):
    return write(db, add_enrolment, class_, Person("Listed", email), None).id


def holder_of(enrolment_id, db):
    return write(db, find_enrolment, enrolment_id).learner_id


def test_a_guests_work_goes_to_a_new_account_and_then_to_the_existing_one(browser, provider):
    for guest, draft in [(browser, "first"), (new_browser(browser), "second")]:
        write_draft(guest, draft)
        sso(guest, provider)
        assert (who(guest), saved_draft(guest)) == (LOGIN, draft)
    assert saved_draft(browser) == "second"


def test_a_shared_computer_keeps_no_session_and_asks_again_after_sign_out(browser, provider):
    cookies = sso(browser, provider, shared="on").headers.get_list("set-cookie")
    [session] = [x for x in cookies if x.startswith(f"{browser.app.state.site.cookie_name}=")]
    assert "Max-Age" not in session
    assert "prompt" not in provider.asked
    post(browser, "/account/sign-out")
    sso(browser, provider)
    assert provider.asked["prompt"] == "login"


def test_a_verified_address_takes_the_account_from_whoever_typed_it(browser, provider):
    earlier = signed_in(browser, login=LOGIN)
    script = api_client_for(earlier)
    their_link = visit_provider(earlier, provider, BO, "/account/sso/link", sso_password=PASSWORD)
    notice = browser.get(sso(browser, provider, next="/progress").headers["location"]).text
    assert "have been removed" in notice and 'href="/progress">Continue' in notice
    assert (who(browser), who(earlier), can_use_api(script)) == (LOGIN, None, False)
    assert "signed out in the meantime" in earlier.get(their_link).text
    assert sign_in(earlier, LOGIN).status_code == 422


def test_an_untrusted_providers_address_joins_no_account_or_enrolment(make_browser, provider):
    browser = make_browser(oidc_trust_email=False)
    db, earlier = browser.app.state.site.db, signed_in(browser, login=LOGIN)
    row = list_on_roster(db, make_class(db))
    assert "Make a separate account" in sso(browser, provider).text
    assert who(browser) is None
    sso(browser, provider, separate="on")
    assert (who(browser), who(earlier), holder_of(row, db)) == (f"{LOGIN}-2", LOGIN, None)


def test_only_an_address_that_was_verified_claims_an_enrolment(browser, provider, db):
    rows = [list_on_roster(db, make_class(db, name), "ADA@example.org") for name in "AB"]
    for verified in (False, "false", None):
        sso(browser, provider, {**ADA, "email_verified": verified})
    provider.claims = {"email": LOGIN}
    sso(browser, provider, {**ADA, "email": "another@example.org"})
    assert [holder_of(row, db) for row in rows] == [None, None]
    sso(browser, provider)
    assert {holder_of(row, db) for row in rows} == {write(db, find_account_by_login, LOGIN).id}


def test_staff_and_someone_elses_marks_are_not_joined_and_block_nobody(browser, provider, db):
    class_ = make_class(db)
    add_user(db, "assistant", login=LOGIN)
    other = add_user(db, login=BO["email"])
    write(db, claim_enrolment, list_on_roster(db, class_, "other@example.org"), other)
    for person in (ADA, BO):
        row, owner = list_on_roster(db, class_, person["email"]), new_browser(browser)
        assert sso(owner, provider, person).status_code == 409
        sso(owner, provider, person, separate="on")
        user = write(db, find_account_by_login, who(owner))
        assert (user.login[-2:], user.role, user.id) == ("-2", "learner", holder_of(row, db))


def test_the_sign_up_policy_decides_who_gets_a_new_account(browser, provider, db):
    class_ = make_class(db)
    write(db, set_policy, Policy("code", True))
    assert sso(browser, provider).status_code == 403
    assert "No class has" in problem_in(post(browser, "/account/sso", class_code="nope"))
    sso(browser, provider, class_code=f" {class_.code.lower()} ")
    assert [user.login for user in write(db, list_applicants, class_)] == [LOGIN]

    write(db, set_policy, Policy("roster", True))
    assert sso(new_browser(browser), provider).status_code == 303
    assert sso(new_browser(browser), provider, BO, class_code=class_.code).status_code == 403
    list_on_roster(db, class_, BO["email"])
    assert sso(new_browser(browser), provider, BO).status_code == 303

    row = list_on_roster(db, class_, "cy@example.org")
    invited = sso(
        new_browser(browser), provider, {"sub": "cy"}, next=write(db, create_roster_links, [row])[0]
    )
    assert invited.headers["location"] == "/assignments"
    assert holder_of(row, db)


def test_linking_and_unlinking_need_the_password(browser, provider):
    staff = signed_in(browser, "instructor", login="grace")
    assert post(staff, "/account/sso/link", sso_password="wrong").status_code == 422
    sso(staff, provider, url="/account/sso/link", sso_password=PASSWORD)
    sso(browser, provider)
    assert who(browser) == "grace"
    taken = sso(signed_in(browser), provider, url="/account/sso/link", sso_password=PASSWORD)
    assert "linked to another account" in taken.text

    assert post(staff, "/account/sso/unlink", sso_password="wrong").status_code == 422
    post(staff, "/account/sso/unlink", sso_password=PASSWORD)
    assert (who(staff), who(browser)) == ("grace", None)
    sso(browser, provider)
    assert who(browser) == LOGIN


def test_a_user_with_no_password_confirms_by_signing_in_again(browser, provider, db, monkeypatch):
    sso(browser, provider)
    passwords = {"password": NEW_PASSWORD, "again": NEW_PASSWORD}
    assert "only way" in problem_in(post(browser, "/account/sso/unlink"))
    with monkeypatch.context() as patch:
        patch.setattr("app.web.account.confirmation.RECENT", timedelta(0))
        assert "again first" in problem_in(post(browser, "/account/delete", consent=LOGIN))
        assert "again first" in problem_in(post(browser, "/account/password", **passwords))
    assert "someone other" in sso(browser, provider, BO, "/account/sso/confirm").text
    assert sso(browser, provider, url="/account/sso/confirm").status_code == 303
    assert post(browser, "/account/delete", consent="yes").status_code == 422
    post(browser, "/account/delete", consent=" Ada@example.org")
    assert write(db, list_accounts) == []

    sso(browser, provider)
    post(browser, "/account/password", **passwords)
    assert sign_in(new_browser(browser), LOGIN, NEW_PASSWORD).status_code == 303


def test_a_reset_link_removes_an_identity_that_someone_else_linked(browser, provider, db):
    other = signed_in(browser, login="grace")
    sso(other, provider, BO, "/account/sso/link", sso_password=PASSWORD)
    sign_up(browser, write(db, user_admin.create_password_reset, other.user, None))
    sso(other, provider, BO)
    assert (who(browser), who(other)) == ("grace", BO["email"])


def test_with_passwords_off_none_is_set_or_accepted_and_links_still_work(make_browser, provider):
    browser = make_browser(passwords=False)
    db = browser.app.state.site.db
    write(db, set_policy, Policy("roster", True))
    first = create_first_instructor_link(db)
    grace = signed_in(browser, "assistant", login="grace")
    reset = write(db, user_admin.create_password_reset, grace.user, None)
    for page in ("/account/sign-in", "/account/sign-up", first, reset):
        assert 'type="password"' not in browser.get(page).text
        refused = sign_up(browser, page, login="grace")
        assert (refused.status_code, who(browser)) == (403, None)
    assert 'type="password"' not in grace.get("/account").text
    assert sign_up(grace, "/account/password", current=PASSWORD).status_code == 403
    assert post(grace, "/account/delete", consent=PASSWORD).status_code == 422

    assert sso(browser, provider, link=secret_of(first)).headers["location"] == "/teach"
    assert write(db, find_account_by_login, LOGIN).role == "administrator"
    recovered = new_browser(browser)
    sso(recovered, provider, BO, link=secret_of(reset))
    assert (who(recovered), who(grace)) == ("grace", None)
    assert post(browser, "/account/sso", link=secret_of(reset)).status_code == 404
