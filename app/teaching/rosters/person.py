"""What a roster says of someone, and how two mentions of them are known to be one person."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass

from app.accounts.names import MAX_LOGIN, normalise_login
from app.errors import UserError

LABELS = {"name": "name", "email": "email", "login": "login", "student_id": "student ID"}
HEADER = ("Name", "Email", "Login", "Student ID")
IDENTIFIERS = ("student_id", "login", "email")

PersonKey = tuple[str, str]


@dataclass(frozen=True)
class Person:
    """What is not known is ""."""

    name: str
    email: str = ""
    login: str = ""
    student_id: str = ""

    def __str__(self) -> str:
        mark = self.student_id or self.login or self.email
        return f"{self.name} ({mark})" if mark and mark != self.name else self.name

    def details(self) -> dict[str, str]:
        return {field: getattr(self, field) for field in LABELS}

    def key(self, field: str) -> str:
        """Ignores case, and the leading zeros that a spreadsheet drops from an ID."""
        value = normalise_login(getattr(self, field))
        return re.sub(r"^0+(?=\d+$)", "", value) if field == "student_id" else value

    def identifiers(self) -> list[PersonKey]:
        """People who share any of these are one person. A name is not enough: two can share it."""
        keys = [(field, self.key(field)) for field in IDENTIFIERS if getattr(self, field)]
        # Canvas gives no email, but its login is often one.
        return [*keys, ("email", self.key("login"))] if "@" in self.login else keys

    @property
    def is_nameless(self) -> bool:
        """Whether they came from a file with no names, and go by an identifier."""
        return self.name in (self.email, self.login, self.student_id)

    def differences(self, other: "Person") -> list[str]:
        """The fields that both give, and give differently."""
        keys = ((field, self.key(field), other.key(field)) for field in LABELS)
        return [field for field, ours, theirs in keys if ours and theirs and ours != theirs]


def combine_details(old: Person, new: Person) -> Person:
    """The new details, and the old ones wherever the new say nothing or only spell them anew."""
    details = {**old.details(), "name": old.name if new.is_nameless else new.name}
    for field in IDENTIFIERS:
        fresh = getattr(new, field)
        # Of 123 and 000123, the longer is the one that no spreadsheet has touched.
        if fresh and (new.key(field) != old.key(field) or len(fresh) > len(details[field])):
            details[field] = fresh
    return Person(**details)


def validate_person(typed: Person) -> Person:
    details = {field: clean_text(value) for field, value in typed.details().items()}
    for field, value in details.items():
        if len(value) > MAX_LOGIN:
            message = f"The {LABELS[field]} is over {MAX_LOGIN} characters long. Shorten it."
            raise UserError(message, field)
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in value):
            message = f"The {LABELS[field]} holds a control character. Type it again."
            raise UserError(message, field)
    person = Person(**details)
    if not person.name:
        raise UserError("The name is missing. Fill it in.", "name")
    if person.email and not re.fullmatch(r"[^\s@<>,;]+@[^\s@<>,;]+", person.email):
        message = f'"{person.email}" is not an email address. Correct it, or leave it out.'
        raise UserError(message, "email")
    return person


def clean_text(text: str) -> str:
    """Without the invisible characters that come with text pasted from a page."""
    return " ".join(unicodedata.normalize("NFC", text).split()).strip(" \u200b\u200e\u200f\ufeff")


def name_sort_key(person: Person) -> str:
    """A key to sort by, under which É files with E."""
    letters = unicodedata.normalize("NFKD", normalise_login(person.name))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def summarise_people(people: Sequence[Person]) -> str:
    return str(people[0]) if len(people) == 1 else f"{len(people)} learners"
