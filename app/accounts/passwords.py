"""Passwords, kept as argon2id hashes."""

import asyncio
import secrets
import unicodedata
from concurrent.futures import ThreadPoolExecutor
from functools import cache

from argon2 import PasswordHasher
from argon2.exceptions import VerificationError

from app.accounts.errors import AccountError
from app.accounts.names import folded

MIN_LENGTH = 10
MAX_LENGTH = 1000

# OWASP's parameters. A whole class signs in at once, perhaps on two processors.
HASHER = PasswordHasher(time_cost=2, memory_cost=19 * 1024, parallelism=1)
# However many are waiting, only two hashes hold memory, and no page waits for a thread.
THREADS = ThreadPoolExecutor(2, "passwords")


async def chosen(password: str, login: str) -> str:
    """The hash of a new password, if it will do."""
    if len(password) < MIN_LENGTH:
        raise AccountError(f"Choose a password of at least {MIN_LENGTH} characters.", "password")
    if len(password) > MAX_LENGTH:
        raise AccountError(f"Choose a password of at most {MAX_LENGTH} characters.", "password")
    if folded(password) == folded(login):
        raise AccountError("Choose a password that differs from what you sign in as.", "password")
    return await asyncio.wrap_future(THREADS.submit(hash_of, password))


async def matches(password: str, stored: str | None) -> bool:
    """With no stored hash this takes just as long, so the time does not say who has an account."""
    return await asyncio.wrap_future(THREADS.submit(verify, password, stored))


def hash_of(password: str) -> str:
    return HASHER.hash(as_typed_anywhere(password))


def verify(password: str, stored: str | None) -> bool:
    try:
        return HASHER.verify(stored or decoy(), as_typed_anywhere(password))
    except VerificationError:
        return False


@cache
def decoy() -> str:
    return hash_of(secrets.token_urlsafe())


def as_typed_anywhere(password: str) -> str:
    return unicodedata.normalize("NFKC", password)
