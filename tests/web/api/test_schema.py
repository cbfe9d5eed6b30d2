import subprocess
import sys
from pathlib import Path

from tests.support.servers import serving, submit
from tests.support.small_course import SOLUTIONS

CONFIGURATION = '[parameters]\n"path.slug" = "mean"\n'


def test_schemathesis_finds_no_server_error(tmp_path, small_course, storage):
    # Without a real slug, nearly every generated request would get a 404.
    (tmp_path / "schemathesis.toml").write_text(CONFIGURATION)
    with serving(tmp_path / "data", small_course) as server:
        client = server.guest()
        submit(client, "mean", SOLUTIONS["mean"])
        command = [
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/openapi.json",
        ]
        command += ["--header", f"Authorization: {client.headers['Authorization']}"]
        command += ["--checks", "not_a_server_error,response_schema_conformance"]
        command += ["--phases", "coverage,fuzzing", "--max-examples", "25", "--seed", "1"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
        assert run.returncode == 0, run.stdout + run.stderr
        assert client.get("/api/v1/submissions/2").status_code == 200
    assert "Traceback" not in server.log()
