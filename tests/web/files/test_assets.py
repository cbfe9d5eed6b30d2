import gzip
import json

import pytest
from fastapi import FastAPI
from starlette.testclient import TestClient

from app.web.files import assets


@pytest.fixture
def dist(tmp_path, monkeypatch):
    for folder in ("static", "rt"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a-1.js.gz").write_bytes(gzip.compress(b"code"))
    (tmp_path / "static/a-1.js.br").write_bytes(b"brotli")
    (tmp_path / "static/font-1.woff2").write_bytes(b"font")
    (tmp_path / "manifest.json").write_text(json.dumps({"assets": {"a.js": "/static/a-1.js"}}))
    monkeypatch.setattr(assets, "DIST", tmp_path)
    return tmp_path


@pytest.fixture
def client(dist):
    app = FastAPI()
    app.include_router(assets.router)
    return TestClient(app)


@pytest.mark.parametrize(
    ("accepted", "encoding"),
    [("gzip, deflate, br", "br"), ("gzip", "gzip"), ("br;q=0, gzip;q=0.5", "gzip"), ("", None)],
)
def test_a_file_is_sent_in_the_smallest_form_that_the_client_accepts(client, accepted, encoding):
    headers = client.head(assets.asset_url("a.js"), headers={"Accept-Encoding": accepted}).headers
    assert headers.get("Content-Encoding") == encoding
    assert headers["Content-Type"].startswith("text/javascript")
    assert "immutable" in headers["Cache-Control"]


def test_a_client_that_accepts_no_compression_still_gets_the_file(client):
    plain = {"Accept-Encoding": "identity"}
    assert client.get("/static/a-1.js", headers=plain).content == b"code"
    assert client.get("/static/font-1.woff2", headers=plain).content == b"font"


def test_only_runtime_files_have_the_web_workers_content_policy(client):
    assert "default-src 'none'" in client.get("/rt/a-1.js").headers["Content-Security-Policy"]
    assert "Content-Security-Policy" not in client.head("/static/a-1.js").headers


@pytest.mark.parametrize("name", ["gone.js", "%2e%2e", "..%2fmanifest.json", "a%00.js", "a" * 300])
def test_nothing_else_is_served(client, name):
    assert client.get(f"/static/{name}").status_code == 404
