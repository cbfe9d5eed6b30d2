"""Validates and normalises users' names and logins."""

import unicodedata

from app.errors import UserError

MAX_NAME = 200
MAX_LOGIN = 254
# Unicode does not decompose these letters, so removing accents would leave them as they are.
PLAIN_LETTERS = str.maketrans(
    {
        "ø": "o",
        "ł": "l",
        "đ": "d",
        "ð": "d",
        "ħ": "h",
        "ı": "i",
        "æ": "ae",
        "œ": "oe",
        "þ": "th",
        "ʼ": "",
        "ʻ": "",
    }
)


def normalise_login(login: str) -> str:
    """Returns the login in one standard form, whatever its letter case or Unicode composition."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", login).casefold()).strip()


def matches_search(query: str, *texts: str) -> bool:
    """True if the texts have each word of the query, ignoring case, accents and punctuation."""
    searched = " ".join(map(search_key, texts))
    # A word that is all punctuation is looked for as it is.
    return all(
        key in searched if (key := search_key(word)) else word in " ".join(texts)
        for word in query.split()
    )


def search_key(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text).casefold().translate(PLAIN_LETTERS)
    return "".join(x for x in letters if x.isalnum() or x.isspace())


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
