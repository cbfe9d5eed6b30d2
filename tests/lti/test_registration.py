"""Registering an LMS, and the limits on the requests that go to one."""

import re
import threading
import time
from dataclasses import asdict

import pytest

from app.errors import UserError
from app.lti.platforms import validate_address
from app.lti.protocol.http import LmsConnection, LmsError
from app.lti.protocol.platform import ToolAddresses
from tests.support.classes import add_to_staff, make_class
from tests.support.integrations.lms import LmsSite
from tests.support.integrations.mock_lms import DIALECTS, Refusal
from tests.support.marking import add_submission, page_text
from tests.support.servers import eventually
from tests.support.users import signed_in

pytestmark = pytest.mark.sqlite


@pytest.mark.parametrize("dialect", DIALECTS)
def test_each_kind_of_lms_registers_launches_and_gets_marks(site, dialect):
    ada = site.course.add("Ada Example")
    site.course.add("Bo Example")
    site.launch(ada, site.pick(site.assign("mean").id))
    add_submission(site.db, site.account_of(ada), "mean", 0.75)
    site.sync()
    page = site.admin.get("/teach/lms")
    if dialect == "blackboard":
        # Nothing in its registration names the institution's own host.
        assert "not registered" in site.tab() and site.course.marks() == {}
        page = site.admin.press(page, "/origins")
        site.sync()
    assert "Allow the address" not in page.text
    assert list(site.roster()) == ["Ada Example", "Bo Example"]
    assert site.course.marks() == {ada.id: 7.5}
    assert site.lms.refusals == []


def test_a_registration_address_works_once_and_survives_a_failure(unregistered):
    site = unregistered
    frame, query = site.browser(framed=True), site.lms.registration_query()
    address = site.registration_address()
    assert "Paste this address" in frame.get(address).text
    assert "has expired" in frame.post(f"{address}x", data=query).text
    assert frame.get(address, params=query).status_code == 200 and site.lms.requests == []
    assert "Wrong token" in frame.post(address, data={**query, "registration_token": "old"}).text
    assert "is registered" in frame.post(address, data=query).text
    assert "has been used" in frame.post(address, data=query).text
    assert "If your LMS is not listed" in frame.get(address, params=query).text, "After Back."


def test_a_new_deployment_works_only_once_an_administrator_approves_it(site):
    site.lms.deployment = "second"
    assert "not been approved" in site.launch(site.teacher).page.text
    site.admin.press(site.admin.get("/teach/lms"), "/deployments")
    # The same course id in another deployment is another course.
    assert "Choose this course" in site.launch(site.teacher).page.text


def test_the_form_cleans_what_is_pasted_and_keeps_it_after_an_error(site):
    form = {**asdict(site.platform), "other_origins": " https://LMS.test:443/courses/1, "}
    form |= {"client_id": " second ", "deployments": "a, b\na"}
    for change, complaint in [
        ({"token_url": "lms.test/token"}, "not a full address"),
        ({"jwks_url": "http://lms.test/jwks"}, "needs an https address"),
        ({"auth_url": "https://lms.test@other.test/"}, "not a full address"),
        ({"client_id": site.lms.client_id}, "Add the deployment there"),
        ({"jwks_url": "https://other.test/jwks"}, "an issuer of its own"),
        ({"issuer": " "}, "Fill this in"),
    ]:
        page = site.admin.post("/teach/lms/new", data=form | change)
        assert page.status_code == 422 and complaint in page.text and 'value="a b a"' in page.text
    site.admin.post("/teach/lms/new", data=form).raise_for_status()
    saved = site.platform
    assert (saved.client_id, saved.deployments) == ("second", ["a", "b"])
    assert saved.other_origins == ["https://lms.test"]


def test_an_lms_cannot_register_with_the_issuer_of_single_sign_on(make_client, lms):
    options = {"oidc_issuer": lms.issuer, "oidc_client_id": "a", "oidc_client_secret": "b"}
    site = LmsSite(make_client(**options), lms)
    page = site.browser().post(site.registration_address(), data=lms.registration_query())
    assert "single sign-on" in page.text and lms.tool is None


def test_a_public_site_refuses_an_lms_on_its_own_loopback():
    with pytest.raises(UserError, match="own machine"):
        validate_address("https://localhost/jwks", "jwks_url", ToolAddresses("https://etude.test"))


def test_a_replaced_key_stays_published_until_it_is_replaced_again(site):
    def published():
        keys = site.browser().get("/lti/jwks").json()["keys"]
        assert all(key.keys() == {"kty", "kid", "alg", "use", "n", "e"} for key in keys)
        return [key["kid"] for key in keys]

    (first,) = published()
    site.admin.post("/teach/lms/key")
    assert published()[1:] == [first]
    site.admin.post("/teach/lms/key")
    assert first not in published()
    assert site.pick("demo/1").title == "Summaries"


def test_a_request_follows_no_redirect_and_has_limits_of_time_and_size(lms, monkeypatch):
    def intercept(method, path, body):
        if path == "/slow":
            time.sleep(0.5)
        raise Refusal(302 if path == "/moved" else 200, "x" * 2000, {"Location": "/jwks"})

    lms.intercept = intercept
    monkeypatch.setattr("app.lti.protocol.http.TIMEOUT_SECONDS", 0.2)
    for url, complaint in [
        (f"{lms.url}/moved", "does not follow"),
        (f"{lms.url}/slow", "did not answer"),
        (f"{lms.url}/jwks".replace("127.0.0.1", "localhost"), "not registered"),
        (f"{lms.url}/large", "is over"),
    ]:
        monkeypatch.setattr(
            "app.lti.protocol.http.MAX_REPLY_BYTES", 1000 if "large" in url else 9999
        )
        with LmsConnection({lms.url}) as connection, pytest.raises(LmsError, match=complaint):
            connection.request("GET", url)
    assert ("GET", "/jwks") not in lms.requests


def test_a_site_with_no_lms_shows_one_link_and_runs_no_thread(make_client):
    def threads():
        return [x for x in threading.enumerate() if x.name == "lti"]

    client = make_client()
    admin, class_ = signed_in(client, "administrator"), make_class(client.app.state.site.db)
    assert 'href="/teach/lms"' in admin.get("/teach").text
    instructor = signed_in(client, "instructor")
    add_to_staff(client.app.state.site.db, class_, instructor.user)
    pages = [instructor.get(x) for x in ("/teach", class_.url, "/account")]
    for page in *pages, client.get("/account/sign-in"):
        assert page.is_success and not re.search("/lms|>LMS<|in an LMS", page.text), page.url
    assert not threads()
    form = dict.fromkeys(["issuer", "auth_url", "jwks_url", "token_url"], "https://lms.test")
    admin.post("/teach/lms/new", data={**form, "name": "Moodle", "client_id": "1"})
    assert threads() and "in an LMS" in client.get("/account/sign-in").text
    assert "not the name" in page_text(admin.post("/teach/lms/1/delete"))
    admin.post("/teach/lms/1/delete", data={"confirmation": "Moodle"})
    eventually(lambda: not threads(), 10)
