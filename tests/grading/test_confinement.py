import subprocess

import pytest

from app.grading.confinement import SandboxRequired, should_confine
from app.settings import Settings
from tests.support.servers import ETUDE, as_guest, environment, submit
from tests.support.small_course import SOLUTIONS


@pytest.mark.parametrize(
    "reach", [{"host": "0.0.0.0"}, {"host": "192.0.2.1"}, {"allowed_hosts": "etude.example"}]
)
def test_other_people_are_served_without_a_sandbox_only_on_request(reach):
    with pytest.raises(SandboxRequired, match="--allow-unconfined"):
        should_confine(Settings(sandbox=False, **reach))
    assert not should_confine(Settings(sandbox=False, allow_unconfined=True, **reach))


def test_serve_refuses_to_start_without_a_sandbox_and_says_why(small_course, tmp_path):
    env = environment(ETUDE_SANDBOX="off", ETUDE_ALLOWED_HOSTS="etude.example")
    options = ["--course", small_course, "--data", tmp_path / "data", "--port", "0"]
    ended = subprocess.run([*ETUDE, "serve", *options], env=env, capture_output=True, timeout=90)
    assert ended.returncode == 1
    assert ended.stderr.startswith(b"Error: There is no sandbox")


def test_without_a_sandbox_only_this_machine_is_served_and_is_warned(make_client, caplog):
    client = as_guest(make_client(sandbox=False))
    assert "There is no sandbox" in caplog.text
    assert submit(client, "mean", SOLUTIONS["mean"])["verdict"] == "passed"
    for through_a_proxy in ({"Host": "192.0.2.1"}, {"X-Forwarded-For": "192.0.2.1"}):
        assert client.get("/healthz", headers=through_a_proxy).status_code == 403
