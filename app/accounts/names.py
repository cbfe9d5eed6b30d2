"""Validates and normalises users' names and logins."""

import unicodedata

from app.errors import UserError

MAX_NAME = 200
MAX_LOGIN = 254


def normalise_login(login: str) -> str:
    """Returns the login in one standard form, whatever its letter case or Unicode composition."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", login).casefold()).strip()


def validate_login(text: str) -> str:
    login = normalise_login(text)
    if not login:
        raise UserError("Type an email address or a username.", "login")
    if len(login) > MAX_LOGIN:
        raise UserError(f"A login can be at most {MAX_LOGIN} characters long.", "login")
    if " " in login or not login.isprintable():
        raise UserError("A login cannot contain spaces or invisible characters.", "login")
    return login


def validate_name(text: str, field: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if not name:
        raise UserError("Type a name.", field)
    if len(name) > MAX_NAME:
        raise UserError(f"A name can be at most {MAX_NAME} characters long.", field)
    # `isprintable` would reject the invisible joiners that Persian and other scripts need.
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError("A name cannot contain control characters. Type it again.", field)
    return name
