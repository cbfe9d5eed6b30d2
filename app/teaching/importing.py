"""Imports a roster in two steps: a plan, which changes nothing, and then exactly that plan."""

import hashlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from app.accounts import Learner
from app.teaching.audit import record
from app.teaching.classes import Class, all_classes, lock
from app.teaching.listings import Listing
from app.teaching.matching import matched
from app.teaching.people import Person, combined, summed_up
from app.teaching.rosters import (
    Enrolment,
    correct,
    described_changes,
    insert_rows,
    reinstate,
    roster_of,
    withdraw,
)


@dataclass(frozen=True)
class Change:
    row: Enrolment
    person: Person

    @property
    def steps(self) -> list[str]:
        return ["reinstated"] * self.row.withdrawn + described_changes(self.row, self.person)


@dataclass(frozen=True)
class Plan:
    added: list[Person]
    changed: list[Change]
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


def plan_of(listing: Listing, roster: Sequence[Enrolment]) -> Plan:
    matches = matched(listing.mentions, roster)
    known = [Change(row, combined(row, mention.person)) for mention, row in matches.items()]
    changed, listed = [change for change in known if change.steps], set(matches.values())
    return Plan(
        added=[mention.person for mention in listing.mentions if mention not in matches],
        changed=changed,
        unchanged=len(known) - len(changed),
        missing=[row for row in roster if row not in listed and not row.withdrawn],
    )


def plan_for(class_: Class, listing: Listing, connection: Connection) -> Plan:
    """In a transaction, it stays true until the end."""
    lock(class_.id, connection)
    return plan_of(listing, roster_of(class_, connection, withdrawn=True))


def carry_out(
    plan: Plan, class_: Class, leaving: Collection[int], by: Learner | None, connection: Connection
) -> None:
    """`leaving` holds the ids of those of the missing who are to be withdrawn."""
    if insert_rows(class_, plan.added, connection):
        record(by, f"Imported {summed_up(plan.added)}", connection, class_id=class_.id)
    for change in plan.changed:
        reinstate(change.row, by, connection)
        correct(change.row, change.person, by, connection)
    for row in plan.missing:
        if row.id in leaving:
            withdraw(row, by, connection)


def classes_like(listing: Listing, connection: Connection) -> list[Class]:
    """The site's only class or, of several, those that hold most of the people listed."""
    if len(classes := all_classes(connection)) == 1:
        return classes

    def keys(person: Person) -> set[tuple[str, str]]:
        return {*person.identifiers(), ("name", person.key("name"))}

    def holds_most(class_: Class) -> bool:
        known = {key for row in roster_of(class_, connection) for key in keys(row)}
        return 2 * sum(bool(known & keys(x.person)) for x in listing.mentions) > len(
            listing.mentions
        )

    return list(filter(holds_most, classes))
