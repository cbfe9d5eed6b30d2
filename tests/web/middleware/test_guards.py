import pytest

from app.accounts import create_guest

SAVE_POSITION = {"url": "/api/ui/place", "json": {"page": "mean"}}


@pytest.fixture
def browser(make_client):
    client = make_client(allowed_hosts="Etude.example")
    site = client.app.state.site
    client.cookies[site.cookie_name] = create_guest("cookie", site.db)[1]
    del client.headers["Origin"]
    return client


def test_a_cookie_changes_nothing_unless_our_own_page_sent_it(browser):
    for headers, status in [
        ({"Sec-Fetch-Site": "same-origin"}, 204),
        ({"Origin": "http://localhost"}, 204),
        ({"Origin": "http://192.0.2.1:8000", "Host": "192.0.2.1:8000"}, 204),
        ({}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://localhost:9"}, 403),
        ({"Sec-Fetch-Site": "same-site", "Origin": "http://localhost"}, 403),
        ({"Authorization": "Basic eDp5", "Origin": "http://other.example"}, 403),
        ({"Authorization": "Bearer x", "Origin": "http://other.example"}, 401),
    ]:
        assert browser.put(**SAVE_POSITION, headers=headers).status_code == status, headers


def test_only_addresses_and_known_names_are_answered(browser):
    for host in ("localhost:8000", "127.0.0.1", "[::1]:80", "192.0.2.1", "etude.EXAMPLE."):
        assert browser.get("/healthz", headers={"Host": host}).status_code == 200
    for host in ("other.example", "localhost.other.example", "[", ""):
        refused = browser.get("/healthz", headers={"Host": host})
        assert refused.status_code == 400
        assert "ETUDE_ALLOWED_HOSTS" in refused.json()["detail"]


def test_every_reply_is_isolated_and_allows_no_inline_script(browser):
    for url in ("/healthz", "/api/nothing"):
        headers = browser.get(url).headers
        assert headers["Cross-Origin-Opener-Policy"] == "same-origin"
        assert headers["Cross-Origin-Embedder-Policy"] == "require-corp"
        assert headers["Content-Security-Policy"].startswith("default-src 'self';")
        assert "unsafe" not in headers["Content-Security-Policy"]


def test_a_first_visit_makes_a_guest_who_is_known_afterwards(make_client):
    browser = make_client()
    assert browser.get("/api/v1/progress").status_code == 401
    cookie = browser.get("/learn/demo/1").headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=lax" in cookie and "Secure" not in cookie
    assert browser.get("/api/v1/progress").status_code == 200
    over_tls = browser.get("https://localhost/learn/demo/1").headers["Set-Cookie"]
    assert over_tls == f"{cookie}; Secure"
