import asyncio
import threading

import pytest

from app.accounts import passwords
from app.accounts.sessions import authenticate
from app.accounts.users import set_password
from app.errors import UserError
from tests.support.users import PASSWORD, add_user


def test_a_password_is_kept_as_a_salted_argon2id_hash():
    one, two = passwords.hash_password(PASSWORD), passwords.hash_password(PASSWORD)
    assert one != two
    assert one.startswith("$argon2id$")
    assert passwords.verify(PASSWORD, one)
    assert not passwords.verify(PASSWORD + " ", one)


def test_an_accent_matches_however_the_keyboard_composes_it():
    assert passwords.verify(
        "cre\u0300me bru\u0302le\u0301e", passwords.hash_password("crème brûlée")
    )


@pytest.mark.parametrize("password", ["", "too short", "x" * 1001, "ADA@example.org"])
def test_a_poor_password_is_refused(password):
    with pytest.raises(UserError, match="Choose a password"):
        asyncio.run(passwords.hash_new_password(password, "ada@example.org"))


def test_passwords_are_hashed_two_at_a_time_off_the_event_loop_for_any_login(db, monkeypatch):
    ada, threads, real = add_user(db), [], passwords.HASHER

    class RecordingHasher:
        hash = real.hash

        def verify(self, stored, password):
            assert not real.check_needs_rehash(stored)
            threads.append(threading.current_thread())
            return real.verify(stored, password)

    async def sign_in_together():
        logins = [ada.login, "nobody", "\0"] * 3
        return await asyncio.gather(*(authenticate(login, PASSWORD, db) for login in logins))

    monkeypatch.setattr(passwords, "HASHER", RecordingHasher())
    results = asyncio.run(sign_in_together())
    assert [result and result.user for result in results] == [ada, None, None] * 3
    assert len(threads) == 9
    assert len(set(threads)) <= 2
    assert threading.current_thread() not in threads


def test_a_password_that_changed_while_it_was_being_checked_is_refused(db):
    ada = add_user(db)
    authentication = asyncio.run(authenticate(ada.login, PASSWORD, db))
    with db.write() as connection:
        set_password(ada, passwords.hash_password("something else"), connection)
        with pytest.raises(UserError):
            authentication.confirm(connection)
