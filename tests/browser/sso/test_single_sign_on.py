"""Single sign-on in a real browser, against npm's oidc-provider."""

import re
import subprocess
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import expect

from tests.support.servers import eventually, serving
from tests.support.users import PASSWORD, add_user_to, sign_in_page

PHONE = {"width": 360, "height": 740}


@contextmanager
def site_with_provider(data, course, **variables):
    """Yields a server, whose `provider` is the provider's process."""
    command = ["node", Path(__file__).with_name("provider.js")]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as node:
        variables |= {
            "ETUDE_OIDC_ISSUER": node.stdout.readline().strip(),
            "ETUDE_OIDC_CLIENT_ID": "etude",
            "ETUDE_OIDC_CLIENT_SECRET": "a+secret/1",
            "ETUDE_OIDC_NAME": "Campus ID",
        }
        with serving(data, course, variables) as server:
            print(f"{server.url}/account/sso/callback", file=node.stdin, flush=True)
            assert node.stdout.readline() == "ready\n"
            server.provider = node
            yield server


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def sign_in_at_provider(page, login):
    page.get_by_placeholder("Enter any login").fill(login)
    page.get_by_placeholder("and password").fill("anything")
    press(page, "Sign-in")
    press(page, "Continue")


def test_the_first_link_a_learner_and_an_existing_account_sign_in_at_the_provider(
    new_page, small_course, tmp_path
):
    with site_with_provider(tmp_path / "data", small_course) as server:
        page = new_page(python=False, viewport=PHONE)
        page.goto(eventually(lambda: re.search(r"open (\S+/link/\S+)\n", server.log()))[1])
        press(page, "Continue with Campus ID")
        sign_in_at_provider(page, "grace")
        expect(page).to_have_url(f"{server.url}/teach")
        page.goto(f"{server.url}/account")
        # This provider gives the address only at its userinfo endpoint.
        expect(page.get_by_text("with Campus ID, as grace@example.org")).to_be_visible()

        # The provider still has Grace's session, but the next person must not get her account.
        press(page, "Sign out")
        page.goto(f"{server.url}/account/sign-in?next=/progress")
        press(page, "Continue with Campus ID")
        expect(page.get_by_placeholder("Enter any login")).to_be_visible()
        page.go_back()
        press(page, "Continue with Campus ID")
        sign_in_at_provider(page, "bo")
        expect(page).to_have_url(f"{server.url}/progress")

        page = sign_in_page(new_page(python=False), server, add_user_to(server, login="ada"))
        page.goto(f"{server.url}/account")
        page.get_by_label("Your password for this site").fill(PASSWORD)
        press(page, "Link Campus ID")
        sign_in_at_provider(page, "lovelace")
        expect(page.get_by_text("Single sign-on has been linked")).to_be_visible()
        page.context.clear_cookies(domain="127.0.0.1")
        page.goto(f"{server.url}/account")
        press(page, "Continue with Campus ID")
        expect(page.get_by_text("You sign in as ada.")).to_be_visible()
