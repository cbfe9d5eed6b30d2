"""People with accounts, made straight in the database, and clients that are signed in as them."""

from contextlib import closing
from functools import cache
from itertools import count

from starlette.testclient import TestClient

from app.accounts.passwords import hash_password
from app.accounts.tokens import issue_token
from app.accounts.users import NewAccount, add_account
from app.db import open_database
from app.settings import Settings

PASSWORD = "correct horse battery"
NUMBERS = count(1)


@cache
def password_hash():
    return hash_password(PASSWORD)


def add_user(db, role="learner", name=None, login=None):
    """A Learner who can sign in with their `login` and PASSWORD."""
    number = next(NUMBERS)
    name, login = name or f"{role.title()} {number}", login or f"{role}{number}@example.org"
    with db.write() as connection:
        return add_account(NewAccount(name, login, password_hash()), role, connection)


def new_browser(client):
    """Another browser, with no cookie yet, on the application of an in-process client."""
    other = TestClient(client.app, "http://localhost", headers={"Origin": "http://localhost"})
    # The database's lock belongs to one event loop.
    other.portal = client.portal
    return other


def signed_in(client, role="learner", name=None, login=None, *, learner=None):
    """Another browser, signed in as `learner` or else as someone new. They are its `.learner`."""
    site, other = client.app.state.site, new_browser(client)
    other.learner = learner or add_user(site.db, role, name, login)
    with site.db.write() as connection:
        token = issue_token(other.learner, "cookie", connection)
    # The domain is the one under which the jar will file the server's own cookies.
    other.cookies.set(site.cookie_name, token, domain="localhost.local")
    return other


def add_user_to(server, role="learner", name=None, login=None):
    with closing(open_database(Settings(data=server.data))) as db:
        return add_user(db, role, name, login)


def sign_in_page(page, server, learner):
    """Signs a browser's page in to a real server, without leaving the page that it is on."""
    form = {"login": learner.login, "password": PASSWORD}
    url, headers = f"{server.url}/account/sign-in", {"Origin": server.url}
    assert page.request.post(url, form=form, headers=headers, max_redirects=0).status == 303
    return page
