"""The staff of a 0.1.0 site, and the people that it had invited, keep their access."""

import os
import sqlite3
from contextlib import closing

from app.accounts.tokens import token_digest
from tests.releases.records import RELEASES, restore_database
from tests.releases.user_views import signed_in_browser
from tests.support.commands import output_of
from tests.support.users import new_browser
from tests.web.account.steps import sign_up

PAGES = (
    "/teach/classes/1/gradebook",
    "/teach/classes/2",
    "/teach/classes/2/settings",
    "/teach/log",
)


def test_staff_and_unused_invitations_open_what_they_did(make_client, tmp_path):
    release, url = RELEASES[0], os.environ.get("ETUDE_DATABASE_URL")
    file = restore_database(release, tmp_path / ("backup" if url else "data"))
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE accounts SET role = 'assistant' WHERE login = 'cy'")
        connection.execute("INSERT INTO classes VALUES (2, 'Spring', 'UTC', 'BBBBB-CCCCC')")
        connection.executemany(
            "INSERT INTO links (digest, kind, expires_at, role, name, issuer_id) "
            "VALUES (?, 'invitation', '2199-01-01 00:00:00.000000', ?, '', 1)",
            [(token_digest(role), role) for role in ("assistant", "instructor")],
        )
    if url:
        output_of("restore", file, "--data", tmp_path, url=url)
    client = make_client(release / "course")
    browsers = {login: signed_in_browser(login, client) for login in ("teacher", "cy", "ada")}
    for role in "assistant", "instructor":
        browsers[role] = new_browser(client)
        sign_up(browsers[role], f"/link/{role}", login=role)
    opened = {
        name: tuple(page for page in PAGES if browser.get(page).status_code == 200)
        for name, browser in browsers.items()
    }
    expected = {"teacher": PAGES, "instructor": PAGES, "cy": PAGES[:2], "assistant": PAGES[:2]}
    assert opened == {**expected, "ada": ()}
    assert "Teacher Example" in browsers["cy"].get("/teach/classes/2/staff").text
