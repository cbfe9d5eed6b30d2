"""What people may be called, and what they may sign in with."""

import unicodedata

from app.errors import UserError

MAX_NAME = 200
MAX_LOGIN = 254


def normalise_login(login: str) -> str:
    """One spelling for all the ways in which a keyboard can produce the same login."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", login).casefold()).strip()


def validate_login(typed: str) -> str:
    login = normalise_login(typed)
    if not login:
        raise UserError("Type an email address or a username.", "login")
    if len(login) > MAX_LOGIN:
        raise UserError(f"This can be at most {MAX_LOGIN} characters long.", "login")
    if " " in login or not login.isprintable():
        raise UserError("This cannot hold spaces or invisible characters.", "login")
    return login


def validate_name(typed: str, field: str = "name") -> str:
    name = " ".join(unicodedata.normalize("NFC", typed).split())
    if not name:
        raise UserError("Type a name.", field)
    if len(name) > MAX_NAME:
        raise UserError(f"A name can be at most {MAX_NAME} characters long.", field)
    # Not `isprintable`: Persian and other scripts need their invisible joiners.
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise UserError("A name cannot hold control characters. Type it again.", field)
    return name
