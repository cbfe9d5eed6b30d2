import pytest

from tests.support.commands import etude
from tests.support.courses import LESSON, write


def check(root, *args):
    return etude("check", "--course", root, *args)


@pytest.mark.parametrize(
    "command", [("check", "nothing"), ("grade", "nothing", __file__), ("serve", "--port", "-1")]
)
def test_inside_a_course_the_bundled_default_is_warned_of_first(tmp_path, monkeypatch, command):
    write(tmp_path, {LESSON: "# Models", "course.toml": ""})
    monkeypatch.chdir(tmp_path / "lessons")
    first = etude(*command).output.splitlines()[0]
    assert first.startswith("Warning: this uses the bundled course") and first.endswith(" ..")
    assert "bundled" not in etude(*command, "--course", "..").output
    monkeypatch.setenv("ETUDE_COURSE", "..")
    assert "bundled" not in etude(*command).output


def test_a_current_folder_that_cannot_be_read_stops_no_command(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    tmp_path.rmdir()
    assert "--port" in etude("serve", "--port", "-1").stderr


def test_a_course_given_as_a_name_is_pointed_to_the_option(tmp_path):
    other = write(tmp_path / "other", {LESSON: "# Models"})
    assert "give it as --course" in check(write(tmp_path / "a", {LESSON: "# A"}), other).stderr
