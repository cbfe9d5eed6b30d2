"""Helpers that use the account pages and read their results."""

import re
from html import unescape

from tests.support.users import PASSWORD, new_browser

NEW_PASSWORD = "quite another password"


def post(browser, url, **form):
    return browser.post(url, data=form, follow_redirects=False)


def sign_in(browser, login, password=PASSWORD, **form):
    return post(browser, "/account/sign-in", login=login, password=password, **form)


def sign_up(browser, url="/account/sign-up", **form):
    details = {"name": "Bo Example", "login": "bo", "password": PASSWORD}
    return post(browser, url, **{**details, "again": form.get("password", PASSWORD), **form})


def who(browser):
    """Returns the login that the browser is signed in with, or None."""
    found = re.search(r"You sign in as (\S+?)[,.][ <]", browser.get("/account").text)
    return found and unescape(found[1])


def copy_browser(browser):
    """Returns another browser with a copy of this browser's cookies."""
    other = new_browser(browser)
    other.cookies.update(browser.cookies)
    return other


def make_secret(browser, url, **form):
    """Sends a form that makes a token or a link, and returns the one that is shown."""
    return re.search(r'id="secret"[^>]*>(.*?)<', browser.post(url, data=form).text)[1]


def problem_in(response):
    return unescape(re.search(r'class="(?:problem|notice bad)"[^>]*>(.*?)<', response.text)[1])


def api_client_for(browser):
    """Returns a client that uses a new API token of the browser's account."""
    token = make_secret(browser, "/account/tokens", label="Laptop")
    script = new_browser(browser)
    script.headers["Authorization"] = f"Bearer {token}"
    return script


def can_use_api(client):
    return client.get("/api/v1/progress").status_code == 200


def write_draft(browser, source):
    draft = {"page": "mean", "cell": "", "source": source}
    browser.get("/")
    browser.put("/api/ui/drafts", json=draft).raise_for_status()


def saved_draft(browser):
    return browser.get("/api/ui/drafts?page=mean").json()["drafts"].get("", {}).get("source")
