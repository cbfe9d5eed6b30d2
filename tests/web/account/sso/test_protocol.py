"""What Etude accepts from a provider, and what it says when the provider fails."""

import json
import time
from base64 import urlsafe_b64encode

import pytest
from joserfc import jwt
from joserfc.jwk import OctKey

from tests.support.integrations.mock_provider import CLIENT_SECRET, DISCOVERY, new_key
from tests.support.users import new_browser
from tests.web.account.sso.steps import ADA, BO, sso, visit_provider
from tests.web.account.steps import copy_browser, post, who

pytestmark = pytest.mark.sqlite


def assert_refused(response, browser, cause, status=502):
    assert response.status_code == status, cause
    assert cause in response.text
    assert who(browser) is None


def test_an_id_token_with_a_wrong_claim_is_refused(browser, provider):
    for claim, value in [
        ("iss", "https://elsewhere.test"),
        ("aud", "another-client"),
        ("azp", "another-client"),
        ("nonce", "another-nonce"),
        ("nonce", None),
        ("exp", int(time.time()) - 600),
        ("exp", None),
        ("sub", None),
    ]:
        provider.claims = {claim: value}
        response = sso(browser, provider)
        assert_refused(response, browser, "answer is not valid")
        assert claim in response.text.partition("Cause:")[2].partition("\n")[0]
    provider.claims = {}
    assert sso(browser, provider).status_code == 303


def test_a_wrongly_signed_or_replayed_id_token_is_refused(browser, provider):
    def unsigned(claims):
        parts = (urlsafe_b64encode(json.dumps(x).encode()) for x in ({"alg": "none"}, claims))
        return b".".join(parts).decode().replace("=", "") + "."

    assert sso(new_browser(browser), provider).status_code == 303
    kid = provider.key.kid
    for sign in [
        lambda claims: jwt.encode({"alg": "ES256", "kid": kid}, claims, new_key(kid)),
        lambda claims: jwt.encode({"alg": "ES256", "kid": "unknown"}, claims, new_key()),
        lambda claims: jwt.encode({"alg": "HS256"}, claims, OctKey.import_key(CLIENT_SECRET)),
        unsigned,
        lambda claims: provider.id_tokens[0],
    ]:
        provider.sign = sign
        assert_refused(sso(browser, provider), browser, "answer is not valid")


def test_a_new_key_works_at_once_and_the_withdrawn_one_stops(browser, provider):
    assert sso(new_browser(browser), provider).status_code == 303
    old, provider.key = provider.key, new_key()
    assert sso(new_browser(browser), provider).status_code == 303
    provider.sign = lambda claims: jwt.encode({"alg": "ES256", "kid": old.kid}, claims, old)
    assert_refused(sso(browser, provider), browser, "answer is not valid")


def test_an_answer_works_once_and_only_in_the_browser_that_asked(browser, provider):
    callback = visit_provider(browser, provider)
    other, copy = new_browser(browser), copy_browser(browser)
    own_state = visit_provider(other, provider, BO).partition("&")[2]
    assert_refused(other.get(callback), other, "another browser", 400)
    for wrong_state in (callback[:-1] + "é", callback.partition("&")[0]):
        assert_refused(browser.get(wrong_state), browser, "another browser", 400)
    assert browser.get(callback, follow_redirects=False).status_code == 303
    assert "already finished" in browser.get(callback).text
    assert_refused(copy.get(callback), copy, "invalid_grant")
    stolen_code = visit_provider(copy, provider).partition("&")[0]
    assert_refused(other.get(f"{stolen_code}&{own_state}"), other, "invalid_grant")


def test_a_sign_in_expires(browser, provider, monkeypatch):
    callback = visit_provider(browser, provider)
    monkeypatch.setattr("app.web.account.sso.pending.LIFETIME_SECONDS", 0)
    assert_refused(browser.get(callback), browser, "has expired", 400)


def test_each_tab_keeps_its_own_next_page_and_never_leaves_the_site(browser, provider):
    pages = ["/abandoned", "/progress?a=1&b=2", "//elsewhere.test", "/" + "x" * 5000]
    oldest, *callbacks = [visit_provider(browser, provider, next=page) for page in pages]
    assert browser.get(oldest).status_code == 400
    landed = [browser.get(x, follow_redirects=False).headers["location"] for x in callbacks]
    assert landed == ["/progress?a=1&b=2", "/", "/"]


def test_userinfo_about_someone_else_is_refused(browser, provider):
    provider.replies["/userinfo"] = 200, BO
    assert_refused(sso(browser, provider), browser, "answer is not valid")


def test_a_complete_id_token_needs_no_userinfo_and_the_secret_can_be_posted(make_browser, provider):
    provider.configuration["token_endpoint_auth_methods_supported"] = ["client_secret_post"]
    provider.configuration["issuer"] += "/"
    provider.claims = {**ADA, "iss": f"{provider.url}/"}
    provider.replies["/userinfo"] = 500, {}
    browser = make_browser(oidc_issuer=f" {provider.url}{DISCOVERY} ")
    sso(browser, provider)
    assert who(browser) == "ada@example.org"


def test_a_failing_provider_gives_a_page_that_names_the_cause(browser, provider, monkeypatch):
    for path, reply, cause in [
        ("/token", (503, b"Down"), "/token answered with status 503"),
        ("/token", (401, {"error": "invalid_client"}), "ETUDE_OIDC_CLIENT_SECRET"),
        ("/keys", (200, b"<html>"), "cannot be read"),
        ("/token", (200, {"access_token": "only"}), "no ID token"),
    ]:
        provider.replies = {path: reply}
        assert_refused(sso(browser, provider), browser, cause)
    callback = visit_provider(browser, provider, next="/progress")
    denied = browser.get(callback.replace("code=", "error=access_denied&x="))
    assert_refused(denied, browser, "was cancelled", 409)
    assert 'href="/account/sign-in?next=/progress"' in denied.text
    assert "/callback" not in denied.text

    callback = visit_provider(browser, provider)
    monkeypatch.setattr("app.accounts.oidc.provider.TIMEOUT_SECONDS", 0.1)
    provider.awake.clear()
    assert_refused(browser.get(callback), browser, "did not answer within")
    monkeypatch.undo()
    provider.stop()
    assert_refused(post(browser, "/account/sso"), browser, "cannot be reached")


def test_the_provider_sends_users_back_to_the_public_address(make_browser, provider):
    browser = make_browser(public_url="https://Etude.example.edu/")
    elsewhere = post(browser, "/account/sso")
    assert 'href="https://etude.example.edu/account/sign-in' in elsewhere.text
    browser.base_url = browser.headers["Origin"] = "https://etude.example.edu"
    assert visit_provider(browser, provider).startswith("https://etude.example.edu/account/sso/")


def test_a_site_with_no_provider_shows_nothing_of_it(make_client):
    browser = make_client()
    assert "/sso" not in browser.get("/account/sign-in").text + browser.get("/account/sign-up").text
    assert post(browser, "/account/sso").status_code == 404
