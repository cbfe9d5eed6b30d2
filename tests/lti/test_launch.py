"""Which launches are accepted, and from which browser."""

import base64
import json
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from anyio.to_thread import current_default_thread_limiter
from joserfc import jwt
from joserfc.jwk import OctKey, RSAKey

from tests.support.integrations.lms import CROSS_SITE, form_in
from tests.support.integrations.mock_lms import LTI, Refusal, rsa_key
from tests.support.marking import page_text

pytestmark = pytest.mark.sqlite


def test_a_learner_who_follows_a_link_is_signed_in_enrolled_and_on_its_page(site):
    ada = site.course.add("Ada Example")
    one, several = site.assign("mean"), site.assign("mean", "total", title="Week 2")
    level = site.assign(level=site.site.courses.first.lessons[0], title="Week 3")
    for picked, path in [
        (one.id, "/exercises/mean"),
        (several.id, "/assignments"),
        (level.id, "/learn/demo/1"),
        ("demo/1", "/learn/demo/1"),
    ]:
        browser = site.launch(ada, site.pick(picked))
        assert (browser.page.status_code, browser.page.url.path) == (200, path)
    assert "ada-example@uni.test" in browser.signed_in_as
    assert site.roster()["Ada Example"].learner_id == site.account_of(ada).id
    assert site.launch(site.teacher, site.course.links[0]).page.url.path == one.url


def test_a_launch_that_is_wrong_in_any_way_signs_nobody_in(site):
    lms, ada, long_ago = site.lms, site.course.add("Ada Example"), int(time.time()) - 600
    forged_key = RSAKey.import_key({**rsa_key("second").as_dict(private=True), "kid": "first"})
    public_key = OctKey.import_key(json.dumps(lms.key.as_dict(private=False))[1:])

    def changed(changes):
        return lambda claims: lms.sign({k: x for k, x in (claims | changes).items() if x != "gone"})

    def unsigned(claims):
        parts = [json.dumps(x).encode() for x in ({"alg": "none", "kid": "first"}, claims)]
        return ".".join([*(base64.urlsafe_b64encode(x).decode().rstrip("=") for x in parts), ""])

    for make_token, complaint in [
        (changed({"exp": long_ago, "iat": long_ago - 60}), "has expired"),
        (changed({"iat": long_ago + 6000, "exp": long_ago + 7000}), "not valid"),
        (changed({"exp": "gone"}), "not valid"),
        (changed({"iss": "https://other.test"}), "'iss'"),
        (changed({"aud": "another-tool"}), "'aud'"),
        (changed({"aud": [lms.client_id, "another-tool"]}), "'azp'"),
        (changed({"azp": "another-tool"}), "'azp'"),
        (changed({"nonce": "another"}), "'nonce'"),
        (changed({"nonce": "gone"}), "'nonce'"),
        (changed({"sub": "gone"}), "who you are"),
        (changed({"sub": "a\0b"}), "who you are"),
        (changed({f"{LTI}version": "1.1"}), "version"),
        (changed({f"{LTI}message_type": "LtiStartProctoring"}), "message_type"),
        (changed({f"{LTI}context": "gone"}), "inside a course"),
        (changed({f"{LTI}deployment_id": "another-university"}), "not been approved"),
        (lambda claims: lms.sign(claims, forged_key), "LMS's signature"),
        (lambda claims: lms.sign(claims, rsa_key("second")), "does not publish"),
        (
            lambda claims: jwt.encode({"alg": "HS256", "kid": "first"}, claims, public_key),
            "signature",
        ),
        (unsigned, "signature"),
        (lambda _: "not a token", "signature"),
        (lambda _: "", "signature"),
    ]:
        browser = site.browser()
        state, claims = browser.begin(site.course, ada, site.home_link)
        page = browser.finish(state, make_token(claims))
        assert page.status_code == 400 and complaint in page_text(page), page_text(page)
        assert "did not finish" in browser.get(f"/lti/launches/{state}").text
    assert site.account_of(ada) is None


def test_a_launch_works_once_and_only_in_the_browser_that_began_it(site):
    ada, browser, other = site.course.add("Ada Example"), site.browser(), site.browser()
    state, claims = browser.begin(site.course, ada, site.home_link)
    token = site.lms.sign(claims)
    assert "another browser" in other.finish(state, token).text
    own_state, _ = other.begin(site.course, ada, site.home_link)
    assert "'nonce'" in page_text(other.finish(own_state, token))
    assert browser.finish(state, token).status_code == 200
    assert "used already" in browser.finish(state, token).text
    assert "another browser" in other.get(f"/lti/launches/{state}").text
    assert browser.signed_in_as and not other.signed_in_as


def test_going_back_to_a_launch_does_not_undo_signing_out(site):
    browser = site.launch(site.course.add("Ada Example"))
    url = browser.page.history[0].headers["location"]
    assert browser.get(url).url.path == "/"
    browser.post("/account/sign-out")
    assert "used already" in browser.get(url).text
    assert "used already" in browser.post(f"{url}/new-account").text
    assert not browser.signed_in_as


def test_a_launch_replaces_the_session_of_whoever_used_the_browser_before(site):
    ada, bo = site.course.add("Ada Example"), site.course.add("Bo Example")
    site.launch(bo)
    browser = site.launch(ada)
    browser.launch(site.course, bo, site.home_link)
    assert "bo-example@uni.test" in browser.signed_in_as


def test_the_lms_can_rotate_its_keys(site, monkeypatch):
    lms, ada = site.lms, site.course.add("Ada Example")
    lms.key, lms.published = rsa_key("second"), [rsa_key("second")]
    fetches = lms.requests.count(("GET", "/jwks"))
    assert not site.launch(ada).signed_in_as
    assert lms.requests.count(("GET", "/jwks")) == fetches, "They were fetched a moment ago."
    monkeypatch.setattr("app.lti.protocol.id_token.REFETCH_SECONDS", 0)
    assert site.launch(ada).signed_in_as
    lms.key = rsa_key("first")
    assert "does not publish" in site.launch(ada).page.text


def test_launches_that_wait_for_the_keys_hold_up_no_page_and_share_one_fetch(unregistered):
    site, asked, released = unregistered.register(), threading.Event(), threading.Event()

    def hang_then_fail(method, path, body):
        asked.set()
        released.wait(10)
        raise Refusal(503, "Down for maintenance")

    site.lms.intercept = hang_then_fail
    site.client.portal.call(lambda: setattr(current_default_thread_limiter(), "total_tokens", 1))
    with ThreadPoolExecutor(3) as pool:
        launches = [pool.submit(site.launch, site.teacher) for _ in range(3)]
        assert asked.wait(10) and site.admin.get("/teach").is_success
        assert not any(launch.done() for launch in launches)
        released.set()
    for page in (launch.result().page for launch in launches):
        assert page.status_code == 502 and "Down for maintenance" in page.text
    assert site.lms.requests.count(("GET", "/jwks")) == 1


def test_a_framed_launch_goes_on_in_a_new_window(site):
    frame, window = site.browser(framed=True), site.browser()
    page = frame.launch(site.course, site.course.add("Ada Example"), site.pick("demo/1"))
    assert "frame-ancestors *" in page.headers["content-security-policy"]
    action, fields = form_in(page, "/window")
    assert window.post(action, data=fields, headers=CROSS_SITE).status_code == 403
    assert window.post(action, data={"secret": "guess"}).status_code == 400
    lesson = window.post(action, data=fields)
    assert lesson.url.path == "/learn/demo/1" and window.signed_in_as and not frame.signed_in_as
    assert "frame-ancestors 'none'" in frame.get("/learn/demo/1").headers["content-security-policy"]


def test_a_frame_that_can_keep_no_cookie_offers_to_start_again_in_a_new_window(site):
    frame = site.browser(framed=True)
    form = site.lms.login_form(site.course, site.teacher, site.home_link)
    probe = frame.get("/lti/login", params=form, follow_redirects=False).headers["location"]
    frame.cookies.clear()
    assert f'href="{probe.removesuffix("&probe").replace("&", "&amp;")}"' in frame.get(probe).text
    assert form["lti_message_hint"] in site.lms.hints


def test_an_unregistered_lms_is_named_in_the_refusal(site):
    form = {"iss": "https://<b>.test", "client_id": "7", "login_hint": "a"}
    page = site.browser().get("/lti/login", params=form)
    assert page.status_code == 400 and "https://&lt;b&gt;.test" in page.text
