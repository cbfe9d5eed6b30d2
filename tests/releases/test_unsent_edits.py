"""Edits that 0.1.0 left in a browser name only a version of the draft. The migration keeps it."""

from pathlib import Path

import pytest

from tests.releases.records import restore_database
from tests.releases.user_views import signed_in_browser

RELEASE = Path(__file__).parent / "0.1.0"


@pytest.mark.sqlite
def test_an_unsent_edit_replaces_only_the_version_that_it_was_made_from(make_client, tmp_path):
    restore_database(RELEASE, tmp_path / "data")
    ada = signed_in_browser("ada", make_client(RELEASE / "course"))

    def texts_after_editing(version):
        edit = {"page": "mean", "source": f"# From {version}", "parents": {"user-2": version}}
        draft = ada.put("/api/ui/drafts", json={**edit, "age": 10**8}).json()["draft"]
        versions = ada.get("/api/ui/drafts/history?page=mean").json()["versions"]
        return draft["source"], {x["source"] for x in versions if x["conflict_id"]}

    assert texts_after_editing(1) == ("# On the phone", {"# On the laptop", "# From 1"})
    assert texts_after_editing(2) == ("# From 2", {"# On the laptop", "# From 1"})
