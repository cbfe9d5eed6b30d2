"""Tests the documented nginx configuration, with TLS, in front of a real server."""

import shutil
import socket
import subprocess
from contextlib import suppress

import pytest
from playwright.sync_api import expect

from app.bundled import bundled
from tests.browser.conftest import PLAIN_HOST
from tests.browser.exercises.workbench import headline, press, submit, write
from tests.support.servers import eventually, serving
from tests.support.small_course import SOLUTIONS

NGINX = shutil.which("nginx") or shutil.which("/usr/sbin/nginx")
pytestmark = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

# Cell code that tries to call the API with the user's cookie.
CALL_API_AS_USER = """import js
request = js.XMLHttpRequest.new()
request.open("GET", js.location.origin + "/api/v1/progress", False)
try: request.send()
except Exception as refusal: print("refused", refusal.name, js.crossOriginIsolated)"""


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture
def address(assets, tmp_path, small_course):
    make_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem"
    )
    subprocess.run(
        [*make_certificate.split(), "-subj", f"/CN={PLAIN_HOST}"], cwd=tmp_path, check=True
    )
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    with serving(tmp_path / "data", small_course, {"ETUDE_ALLOWED_HOSTS": PLAIN_HOST}) as server:
        site = (
            bundled("docs/operators/nginx.conf")
            .read_text()
            .replace("/etc/ssl/etude", str(tmp_path))
        )
        site = site.replace("443", f"127.0.0.1:{port}").replace(":8000", f":{server.port}")
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        main = "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}"
        (tmp_path / "nginx.conf").write_text(f"{main} http {{ access_log off; {scratch}\n{site} }}")
        with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
            try:
                eventually(lambda: is_listening(port))
                yield f"https://{PLAIN_HOST}:{port}"
            finally:
                nginx.terminate()


def test_python_runs_under_its_policy_and_submissions_are_graded(browser, address):
    page = browser.new_page(ignore_https_errors=True)
    page.goto(f"{address}/learn/demo/1")
    cell = page.locator(".cell").first
    write(page, CALL_API_AS_USER, cell.get_by_role("textbox"))
    press(cell, "Run")
    expect(cell.locator(".output")).to_contain_text("refused NetworkError True")

    page.goto(f"{address}/exercises/mean")
    submit(page, SOLUTIONS["mean"])
    expect(headline(page)).to_contain_text("Solved")
    assert [cookie["secure"] for cookie in page.context.cookies()] == [True]
