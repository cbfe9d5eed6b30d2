"""A class's roster. A row exists before its account does, and stays after a withdrawal."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, Row, select

from app.accounts import User
from app.accounts.links import revoke_roster_links
from app.db.tables import classes, enrolments
from app.errors import UserError
from app.teaching.audit import record
from app.teaching.classes import Class, lock_class
from app.teaching.rosters.person import LABELS, Person, name_sort_key, validate_person


@dataclass(frozen=True, kw_only=True)
class Enrolment(Person):
    id: int
    class_id: int
    learner_id: int | None
    """None until the row is claimed."""
    withdrawn: bool

    @property
    def is_open(self) -> bool:
        """Whether someone could claim it."""
        return self.learner_id is None and not self.withdrawn


def get_roster(
    class_: Class, connection: Connection, *, withdrawn: bool = False
) -> list[Enrolment]:
    """By name. Those who have withdrawn are left out unless asked for."""
    query = select(enrolments).filter_by(class_id=class_.id).order_by(enrolments.c.id)
    rows = connection.execute(query if withdrawn else query.filter_by(withdrawn=False))
    return sorted(enrolments_from_rows(rows.all()), key=name_sort_key)


def find_enrolment(enrolment_id: int, connection: Connection) -> Enrolment | None:
    rows = connection.execute(select(enrolments).filter_by(id=enrolment_id)).all()
    return next(iter(enrolments_from_rows(rows)), None)


def list_enrolments(
    learner: User, connection: Connection, *, withdrawn: bool = False
) -> list[Enrolment]:
    """The rows that they have claimed. Those that are withdrawn are left out unless asked for."""
    query = select(enrolments).filter_by(learner_id=learner.id).order_by(enrolments.c.class_id)
    rows = connection.execute(query if withdrawn else query.filter_by(withdrawn=False))
    return enrolments_from_rows(rows.all())


def list_learner_classes(learner: User, connection: Connection) -> list[Class]:
    theirs = select(enrolments.c.class_id).filter_by(learner_id=learner.id, withdrawn=False)
    query = select(classes).where(classes.c.id.in_(theirs)).order_by(classes.c.id)
    return [Class(*row) for row in connection.execute(query)]


def add_enrolment(
    class_: Class, typed: Person, by: User | None, connection: Connection
) -> Enrolment:
    person = require_distinct(validate_person(typed), class_, connection)
    (enrolment,) = insert_enrolments(class_, [person], connection)
    record(by, f"Added {person} to the roster", connection, class_id=class_.id)
    return enrolment


def change_enrolment(
    class_: Class, enrolment: Enrolment, typed: Person, by: User | None, connection: Connection
) -> None:
    person = require_distinct(validate_person(typed), class_, connection, but=enrolment.id)
    correct_details(enrolment, person, by, connection)


def correct_details(
    enrolment: Enrolment, person: Person, by: User | None, connection: Connection
) -> None:
    if changes := describe_changes(enrolment, person):
        update(enrolment, connection, **person.details())
        action = f"Changed {enrolment}: {'; '.join(changes)}"
        record(by, action, connection, class_id=enrolment.class_id)


def describe_changes(old: Person, new: Person) -> list[str]:
    before, after = old.details(), new.details()
    return [
        f"{label} from {before[field] or 'none'} to {after[field] or 'none'}"
        for field, label in LABELS.items()
        if before[field] != after[field]
    ]


def withdraw(enrolment: Enrolment, by: User | None, connection: Connection) -> None:
    """Their account, work and marks are kept, and are back if they are reinstated."""
    if not enrolment.withdrawn:
        revoke_roster_links(enrolment.id, connection)
        update(enrolment, connection, withdrawn=True)
        record(by, f"Withdrew {enrolment}", connection, class_id=enrolment.class_id)


def reinstate(enrolment: Enrolment, by: User | None, connection: Connection) -> None:
    if enrolment.withdrawn:
        update(enrolment, connection, withdrawn=False)
        record(by, f"Reinstated {enrolment}", connection, class_id=enrolment.class_id)


def delete_enrolment(enrolment: Enrolment, by: User | None, connection: Connection) -> None:
    """For a row that was added by mistake. Its extensions and overrides go with it."""
    unused = enrolments.delete().filter_by(id=enrolment.id, learner_id=None, withdrawn=True)
    if not connection.execute(unused).rowcount:
        raise UserError("Only a row that is withdrawn, and has no account, can be deleted.")
    record(by, f"Deleted {enrolment} from the roster", connection, class_id=enrolment.class_id)


def insert_enrolments(
    class_: Class, people: Sequence[Person], connection: Connection
) -> list[Enrolment]:
    """For people who are known to be valid and new."""
    if not people:
        return []
    rows = [{**person.details(), "class_id": class_.id, "withdrawn": False} for person in people]
    insert = enrolments.insert().returning(enrolments, sort_by_parameter_order=True)
    return enrolments_from_rows(connection.execute(insert, rows).all())


def require_distinct(
    person: Person, class_: Class, connection: Connection, but: int | None = None
) -> Person:
    lock_class(class_.id, connection)
    keys = set(person.identifiers())
    for other in get_roster(class_, connection, withdrawn=True):
        if other.id != but and (shared := keys.intersection(other.identifiers())):
            field, _ = min(shared)
            who = f"{other.name}, who has withdrawn," if other.withdrawn else other.name
            raise UserError(f"{who} has this {LABELS[field]} already.", field)
    return person


def update(enrolment: Enrolment, connection: Connection, **values: object) -> None:
    connection.execute(enrolments.update().filter_by(id=enrolment.id).values(values))


def enrolments_from_rows(rows: Sequence[Row[*tuple[object, ...]]]) -> list[Enrolment]:
    return [Enrolment(**row._asdict()) for row in rows]
