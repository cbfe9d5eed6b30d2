"""What an operator can set, type or call is in the manual."""

import re
from pathlib import Path

from app.settings import Settings
from tests.support.commands import commands_of

DOCS = Path(__file__).parents[2] / "docs"


def test_the_settings_page_lists_exactly_the_settings():
    listed = re.findall(r"^\| `(ETUDE_\w+)`", (DOCS / "settings.md").read_text(), re.MULTILINE)
    assert sorted(listed) == sorted(f"ETUDE_{name.upper()}" for name in Settings.model_fields)


def test_every_command_and_option_is_documented():
    pages = [page.read_text() for page in DOCS.rglob("*.md")]
    missing = []
    for name, command in commands_of():
        text = "".join(page for page in pages if name in page)
        options = [x for param in command.params for x in param.opts if x.startswith("--")]
        missing += [f"{name}: {word}" for word in (name, *options) if word not in text]
    assert missing == []


def test_every_public_route_is_documented(make_client):
    text = (DOCS / "api.md").read_text()
    paths = make_client().get("/openapi.json").json()["paths"]
    routes = [f"{method.upper()} {path}" for path in paths for method in paths[path]]
    assert len(routes) >= 4
    assert [route for route in routes if route not in text] == []
