import io
from zipfile import ZipFile

import pytest

from tests.support.courses import LESSON, write
from tests.support.samples.parsons import TOTAL
from tests.support.servers import as_guest


@pytest.fixture
def client(make_client, tmp_path):
    return as_guest(make_client(write(tmp_path / "birds", {LESSON: "# Sums\n" + TOTAL})))


@pytest.mark.parametrize(
    "url", ["/learn/ml/3", "/api/ui/lessons/ml/3/notebook", "/search?q=result"]
)
def test_nothing_shows_the_indents_or_the_distractor(client, url):
    text = client.get(url).text
    assert "result" in text and "Sums" in text
    assert "distractor" not in text and "    result" not in text


def test_the_program_and_the_solved_program_are_drafts_that_are_exported(client):
    [problem] = client.app.state.site.courses.first.lessons[0].parsons_problems
    for key in (problem.key, problem.solved_key):
        body = {"page": "ml/3", "cell": key, "source": f"# {key}"}
        assert client.put("/api/ui/drafts", json=body).json()["warning"] is None
    archive = ZipFile(io.BytesIO(client.get("/api/ui/work.zip").content))
    for key in (problem.key, problem.solved_key):
        assert archive.read(f"lessons/ml-3/{key}.py").decode() == f"# {key}"
