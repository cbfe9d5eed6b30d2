"""Passwords, kept as argon2id hashes."""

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

# OWASP's parameters. A whole class signs in at once, perhaps on two processors.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# However many are waiting, only two hashes hold memory, and no page waits for a thread.
THREADS = ThreadPoolExecutor(2, "passwords")


async def hash_new_password(password: str, login: str) -> str:
    """The hash of a new password, if it will do."""
    if len(password) < MIN_LENGTH:
        raise UserError(f"Choose a password of at least {MIN_LENGTH} characters.", "password")
    if len(password) > MAX_LENGTH:
        raise UserError(f"Choose a password of at most {MAX_LENGTH} characters.", "password")
    if normalise_login(password) == normalise_login(login):
        raise UserError("Choose a password that differs from what you sign in as.", "password")
    return await asyncio.wrap_future(THREADS.submit(hash_password, password))


async def password_matches(password: str, stored: str | None) -> bool:
    """With no stored hash this takes just as long, so the time does not say who has an account."""
    return await asyncio.wrap_future(THREADS.submit(verify, password, stored))


def hash_password(password: str) -> str:
    return HASHER.hash(normalise_password(password))


def verify(password: str, stored: str | None) -> bool:
    try:
        return HASHER.verify(stored or dummy_hash(), normalise_password(password))
    except VerificationError:
        return False


@cache
def dummy_hash() -> str:
    return hash_password(secrets.token_urlsafe())


def normalise_password(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
