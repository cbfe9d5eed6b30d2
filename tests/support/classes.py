"""Classes and rows of their rosters, made straight in the database."""

from app.teaching.classes import add_class
from app.teaching.rosters.enrolment import claim_enrolment
from app.teaching.rosters.person import Person
from app.teaching.rosters.roster import add_enrolment, find_enrolment


def make_class(db, name="Autumn", zone="America/New_York"):
    with db.write() as connection:
        return add_class(name, zone, None, connection)


def enrol(db, class_, learner=None, **details):
    """A new row, which the learner has claimed if there is one."""
    person = Person(**{"name": learner.name if learner else "Ada Example", **details})
    with db.write() as connection:
        row = add_enrolment(class_, person, None, connection)
        if learner:
            claim_enrolment(row.id, learner, connection)
        return find_enrolment(row.id, connection)
