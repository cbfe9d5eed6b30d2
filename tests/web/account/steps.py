"""What people do on the account pages, and what they can see there."""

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
    """The login that the browser is signed in under, or None."""
    found = re.search(r"You sign in as (\S+?)[,.][ <]", browser.get("/account").text)
    return found and unescape(found[1])


def copy_of(browser):
    """Another browser that has been given this one's cookies."""
    other = new_browser(browser)
    other.cookies.update(browser.cookies)
    return other


def secret_in(response):
    return re.search(r'id="secret"[^>]*>(.*?)<', response.text)[1]


def problem_in(response):
    return unescape(re.search(r'class="(?:problem|notice bad)"[^>]*>(.*?)<', response.text)[1])


def script_of(browser):
    """A client with a new API token of the browser's account."""
    script, token = (
        new_browser(browser),
        secret_in(post(browser, "/account/tokens", label="Laptop")),
    )
    script.headers["Authorization"] = f"Bearer {token}"
    return script


def uses_api(client):
    return client.get("/api/v1/progress").status_code == 200


def write_draft(browser, source):
    draft = {"page": "mean", "cell": "", "source": source, "version": 0}
    browser.get("/")
    browser.put("/api/ui/drafts", json=draft).raise_for_status()


def draft_of(browser):
    return browser.get("/api/ui/drafts?page=mean").json()["drafts"].get("", {}).get("source")
