"""A rediss:// broker must have a trusted certificate for its own name."""

import socket
import subprocess
from contextlib import suppress

import pytest
from kombu.exceptions import OperationalError

from app.grading.distributed.remote import create_celery
from tests.support.servers import eventually
from tests.support.services import needs_services

pytestmark = needs_services


def is_listening(port):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
        return True


@pytest.fixture(scope="module")
def broker(tmp_path_factory):
    """Yields the port and the certificate of a Redis whose certificate names only localhost."""
    folder = tmp_path_factory.mktemp("redis")
    make_certificate = (
        "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out certificate.pem "
        "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    )
    subprocess.run(make_certificate.split(), cwd=folder, check=True)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = (
        f"redis-server --bind 127.0.0.1 --port 0 --tls-port {port} --tls-auth-clients no "
        "--tls-cert-file certificate.pem --tls-key-file key.pem"
    )
    with subprocess.Popen(command.split(), cwd=folder) as redis:
        try:
            eventually(lambda: is_listening(port), seconds=20)
            yield {"port": port, "ca": folder / "certificate.pem"}
        finally:
            redis.kill()


def connect(url):
    with create_celery(url).connection() as connection:
        return connection.ensure_connection(max_retries=0).connected


@pytest.mark.parametrize(
    "url",
    [
        "rediss://localhost:{port}",
        "valkeys://localhost:{port}",
        "rediss://127.0.0.1:{port}?ssl_ca_certs={ca}",
    ],
)
def test_an_untrusted_certificate_or_another_name_is_refused(broker, url):
    with pytest.raises(OperationalError, match="certificate verify failed"):
        connect(url.format(**broker))


@pytest.mark.parametrize("query", ["ssl_ca_certs={ca}", "ssl_cert_reqs=none"])
def test_the_url_can_name_an_authority_or_turn_the_check_off(broker, query):
    assert connect(f"rediss://localhost:{{port}}/0?{query}".format(**broker))
