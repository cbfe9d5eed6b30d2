"""Classes and rows of their rosters, made straight in the database."""

from app.teaching.classes import add_class
from app.teaching.joining import claim
from app.teaching.people import Person
from app.teaching.rosters import add_row, enrolment_numbered


def make_class(db, name="Autumn", zone="America/New_York"):
    with db.write() as connection:
        return add_class(name, zone, None, connection)


def enrol(db, class_, learner=None, **details):
    """A new row, which the learner has claimed if there is one."""
    person = Person(**{"name": learner.name if learner else "Ada Example", **details})
    with db.write() as connection:
        row = add_row(class_, person, None, connection)
        if learner:
            claim(row.id, learner, connection)
        return enrolment_numbered(row.id, connection)
