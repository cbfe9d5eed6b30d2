"""Imports a roster in two steps: a plan, which changes nothing, and then exactly that plan."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from app.accounts import User
from app.teaching.audit import record
from app.teaching.classes import Class, list_classes, lock_class
from app.teaching.lms_files.match_roster import match_people
from app.teaching.lms_files.parse_roster import RosterFile
from app.teaching.rosters.person import Person, combine_details, summarise_people
from app.teaching.rosters.roster import (
    Enrolment,
    correct_details,
    describe_changes,
    get_roster,
    insert_enrolments,
    reinstate,
    withdraw,
)


@dataclass(frozen=True)
class EnrolmentChange:
    row: Enrolment
    person: Person

    @property
    def steps(self) -> list[str]:
        return ["reinstated"] * self.row.withdrawn + describe_changes(self.row, self.person)


@dataclass(frozen=True)
class ImportPlan:
    added: list[Person]
    changed: list[EnrolmentChange]
    unchanged: int
    missing: list[Enrolment]
    """On the roster, and not in the file. They stay unless they are chosen for withdrawal."""

    @property
    def is_empty(self) -> bool:
        return not (self.added or self.changed or self.missing)

    @property
    def fingerprint(self) -> str:
        """Of all that a preview shows. Someone's joining meanwhile does not alter it."""
        changed = [(change.row.id, change.steps) for change in self.changed]
        shown = (self.added, changed, [(row.id, row.details()) for row in self.missing])
        return hashlib.sha256(ascii(shown).encode()).hexdigest()


def plan_import(listing: RosterFile, roster: Sequence[Enrolment]) -> ImportPlan:
    matches = match_people(listing.mentions, roster)
    known = [
        EnrolmentChange(row, combine_details(row, mention.person))
        for mention, row in matches.items()
    ]
    changed, listed = [change for change in known if change.steps], set(matches.values())
    return ImportPlan(
        added=[mention.person for mention in listing.mentions if mention not in matches],
        changed=changed,
        unchanged=len(known) - len(changed),
        missing=[row for row in roster if row not in listed and not row.withdrawn],
    )


def plan_class_import(class_: Class, listing: RosterFile, connection: Connection) -> ImportPlan:
    """In a transaction, it stays true until the end."""
    lock_class(class_.id, connection)
    return plan_import(listing, get_roster(class_, connection, withdrawn=True))


def apply_import(
    plan: ImportPlan,
    class_: Class,
    leaving: Collection[int],
    by: User | None,
    connection: Connection,
) -> None:
    """`leaving` holds the ids of those of the missing who are to be withdrawn."""
    if insert_enrolments(class_, plan.added, connection):
        record(by, f"Imported {summarise_people(plan.added)}", connection, class_id=class_.id)
    for change in plan.changed:
        reinstate(change.row, by, connection)
        correct_details(change.row, change.person, by, connection)
    for row in plan.missing:
        if row.id in leaving:
            withdraw(row, by, connection)


def likely_classes(listing: RosterFile, connection: Connection) -> list[Class]:
    """The site's only class or, of several, those that hold most of the people listed."""
    if len(classes := list_classes(connection)) == 1:
        return classes

    def keys(person: Person) -> set[tuple[str, str]]:
        return {*person.identifiers(), ("name", person.key("name"))}

    def holds_most(class_: Class) -> bool:
        known = {key for row in get_roster(class_, connection) for key in keys(row)}
        return 2 * sum(bool(known & keys(x.person)) for x in listing.mentions) > len(
            listing.mentions
        )

    return list(filter(holds_most, classes))
