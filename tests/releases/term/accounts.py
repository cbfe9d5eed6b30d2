"""People who arrive as guests, by single sign-on or by invitation."""

from urllib.parse import urlsplit

from tests.support.servers import submit
from tests.support.users import new_browser
from tests.web.account.sso.steps import sso
from tests.web.account.steps import make_secret, sign_in, write_draft

GUS = {"sub": "gus", "name": "Gus Example", "email": "gus@example.org", "email_verified": True}


def work_as_a_guest_first(login, client):
    """Returns the id that the user had as a guest, before they signed in."""
    browser = new_browser(client)
    write_draft(browser, "# As a guest")
    guest_id = browser.get("/api/ui/session").json()["user"]["id"]
    submit(browser, "lookup", "def name_of(line):\n    return 'owl'\n")
    assert sign_in(browser, login).status_code == 303
    return guest_id


def use_single_sign_on(client, provider):
    browser = new_browser(client)
    sso(browser, provider, GUS)
    assert browser.get("/account", follow_redirects=False).is_success


def invite_staff(teacher, class_):
    """Returns the path of an invitation that nobody has used."""
    url = f"{class_.url}/staff/invitations"
    return urlsplit(make_secret(teacher, url, role="instructor", name="Hal Example")).path
