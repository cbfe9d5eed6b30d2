"""Hashes and verifies passwords with argon2id."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.accounts.names import normalise_login
from app.errors import UserError

MIN_LENGTH = 10
MAX_LENGTH = 1000

# OWASP's parameters, which are cheap enough for a class to sign in at once on two processors.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# A separate pool: only two hashes use memory at once, and pages never wait for a thread.
THREADS = ThreadPoolExecutor(2, "passwords")


async def hash_new_password(password: str, login: str) -> str:
    """Validates a new password and returns its hash."""
    if len(password) < MIN_LENGTH:
        raise UserError(f"Choose a password of at least {MIN_LENGTH} characters.", "password")
    if len(password) > MAX_LENGTH:
        raise UserError(f"Choose a password of at most {MAX_LENGTH} characters.", "password")
    if normalise_login(password) == normalise_login(login):
        raise UserError("Choose a password that is different from your login.", "password")
    return await asyncio.wrap_future(THREADS.submit(hash_password, password))


async def password_matches(password: str, stored_hash: str | None) -> bool:
    """Returns True if the password matches the stored hash.

    The check takes just as long with no stored hash, so that its timing does not reveal which
    logins exist.
    """
    return await asyncio.wrap_future(THREADS.submit(verify, password, stored_hash))


def hash_password(password: str) -> str:
    return HASHER.hash(normalise_password(password))


def verify(password: str, stored_hash: str | None) -> bool:
    try:
        return HASHER.verify(stored_hash or dummy_hash(), normalise_password(password))
    except VerificationError:
        return False


@cache
def dummy_hash() -> str:
    return hash_password(secrets.token_urlsafe())


def normalise_password(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
