"""The image's environment and the documented `docker run`, tried without Docker."""

import re
import socket

from starlette.testclient import TestClient

from app.bundled import bundled
from app.cli.commands.serve import server_url
from app.web.server import DrainingServer

DOCKER_GATEWAY = "172.17.0.1"


def container_environment():
    image = re.search(r"^ENV (.*)", bundled("Dockerfile").read_text(), re.M)[1]
    command = re.search(
        r"^docker run (?:.*\\\n)*.*", bundled("docs/operators/deploy.md").read_text(), re.M
    )
    pairs = [*image.split(), *re.findall(r"-e (\S+)", command[0])]
    return dict(pair.split("=", 1) for pair in pairs)


def test_the_first_link_opens_on_the_host(monkeypatch):
    environment = container_environment()
    monkeypatch.setenv("container", environment["container"])
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = server_url(environment["ETUDE_HOST"], listener)
        assert url == f"http://127.0.0.1:{listener.getsockname()[1]}"


def test_the_cookie_is_secure_behind_a_proxy_on_the_host(client, monkeypatch):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", container_environment()["FORWARDED_ALLOW_IPS"])
    config = DrainingServer(client.app.state.site, client.app).config
    config.load()
    proxy = TestClient(config.loaded_app, "http://localhost", client=(DOCKER_GATEWAY, 1))
    response = proxy.get("/learn/demo/1", headers={"X-Forwarded-Proto": "https"})
    assert "; Secure" in response.headers["set-cookie"]
