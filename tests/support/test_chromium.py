from types import SimpleNamespace

import pytest

from tests.support import chromium


@pytest.fixture
def playwright(tmp_path, monkeypatch):
    """A machine with no Chromium, on which nothing is ever really installed."""
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv(chromium.SETTING, raising=False)
    monkeypatch.setattr(chromium, "installers", list)
    return SimpleNamespace(chromium=SimpleNamespace(executable_path=tmp_path / "downloaded"))


def test_the_next_way_to_install_is_tried_when_one_fails(playwright, tmp_path, monkeypatch):
    works = ["/bin/ln", "-s", "/bin/sh", str(tmp_path / "chromium")]
    monkeypatch.setattr(chromium, "installers", lambda: [[["/bin/sh", "-c", "exit 1"]], [works]])
    assert chromium.ensure_chromium(playwright) == str(tmp_path / "chromium")


def test_with_no_way_to_install_it_says_what_to_do(playwright):
    with pytest.raises(SystemExit, match="apt install chromium"):
        chromium.ensure_chromium(playwright)


def test_a_setting_that_names_no_program_is_reported(playwright, monkeypatch):
    monkeypatch.setenv(chromium.SETTING, "/no/such/browser")
    with pytest.raises(SystemExit, match="/no/such/browser, which is not a program"):
        chromium.ensure_chromium(playwright)
