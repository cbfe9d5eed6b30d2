from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest

from app.accounts import passwords
from app.web.account import throttle
from tests.support.users import PASSWORD, add_user, new_browser
from tests.web.account.steps import post, sign_in


@pytest.fixture
def browser(make_client, monkeypatch):
    """A browser on a site whose rate limiter's clock is stopped, and which skips hashing."""
    monkeypatch.setattr(passwords, "verify", lambda given, stored: stored and given == PASSWORD)
    client = make_client(rate_limits=True)
    client.app.state.site.rates.clock = lambda: 0
    return client


def guesses(browser, login, count):
    return [sign_in(browser, login, "wrong").status_code for _ in range(count)]


@pytest.mark.parametrize("login", ["ada@example.org", "nobody"])
def test_guessing_stops_even_for_the_right_password_until_time_has_passed(browser, ada, login):
    assert guesses(browser, login, 11) == [422] * 10 + [429]
    refused = sign_in(browser, login.upper())
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60")
    browser.app.state.site.rates.clock = lambda: 60
    assert sign_in(browser, login).status_code == (422 if login == "nobody" else 303)


def test_guesses_sent_all_at_once_are_counted_too(browser):
    with ThreadPoolExecutor(15) as pool:
        statuses = pool.map(lambda _: sign_in(browser, "nobody").status_code, range(15))
    assert sorted(statuses) == [422] * 10 + [429] * 5


def test_guessing_from_many_addresses_stops_too(browser, ada, monkeypatch):
    addresses = iter(range(99))
    monkeypatch.setattr(throttle, "client_address", lambda _: next(addresses))
    assert guesses(browser, "ada@example.org", 51) == [422] * 50 + [429]


def test_right_passwords_never_count(browser, ada):
    assert {sign_in(new_browser(browser), "ada@example.org").status_code for _ in range(12)} == {
        303
    }


def test_a_guesser_cannot_shut_someone_out_of_their_own_browser(browser, ada):
    sign_in(own := new_browser(browser), "ada@example.org")
    post(own, "/account/sign-out")
    assert guesses(browser, "ada@example.org", 11)[-1] == 429
    assert sign_in(own, "ada@example.org").status_code == 303


def test_a_guesser_at_many_accounts_gets_few_tries_and_the_classroom_still_signs_in(
    browser, monkeypatch
):
    monkeypatch.setattr(throttle, "PER_ADDRESS", replace(throttle.PER_ADDRESS, burst=5))
    guesses(browser, "first", 5)
    assert guesses(browser, "second", 3) == [422, 422, 429]
    classmate = add_user(browser.app.state.site.db)
    assert guesses(browser, classmate.login, 1) == [422]
    assert sign_in(browser, classmate.login).status_code == 303


def test_a_borrowed_session_cannot_be_used_to_guess_the_password(ada):
    statuses = [post(ada, "/account/delete", consent="wrong").status_code for _ in range(11)]
    assert statuses == [422] * 10 + [429]
