import pytest

from tests.support.courses import LESSON, exercise, write

FILES = {
    LESSON: "# A\n![A bird](<a bird.svg>) [Script](a.js)\n::: practice\n- total\n:::\n",
    "lessons/ml/a bird.svg": "<svg/>",
    "lessons/ml/a.js": "1",
    "lessons/ml/unlinked.txt": "secret",
    **exercise("total", birds_csv="wren\n"),
}


@pytest.fixture
def client(make_client, tmp_path):
    return make_client(write(tmp_path / "birds", FILES))


def test_an_image_is_served_without_scripts_and_only_when_it_has_changed(client):
    url = "/files/lessons/ml/a%20bird.svg"
    reply = client.get(url)
    assert (reply.text, reply.headers["Content-Type"]) == ("<svg/>", "image/svg+xml")
    assert "sandbox" in reply.headers["Content-Security-Policy"]
    assert client.get(url, headers={"If-None-Match": reply.headers["ETag"]}).status_code == 304


def test_anything_else_is_only_a_download(client):
    assert client.get("/files/exercises/total/birds.csv").text == "wren\n"
    assert (
        client.get("/files/lessons/ml/a.js").headers["Content-Type"] == "application/octet-stream"
    )


def test_no_address_leads_to_a_file_that_the_course_does_not_publish(client):
    for name in (
        LESSON,
        "lessons/ml/unlinked.txt",
        "exercises/total/solution.py",
        "exercises/total/birds.csv/%2E%2E/check.py",
        "%2E%2E/data/etude.db",
        "%00",
    ):
        assert client.get(f"/files/{name}").status_code == 404, name
