"""How an account comes to hold a row of a roster: by the row's link, or by approval.

Anyone can type anyone's name and email when they sign up, so neither ever claims a row.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from app.accounts import Learner
from app.accounts.links import revoke_roster_links, roster_link
from app.accounts.names import folded
from app.accounts.users import ACCOUNTS, account_numbered
from app.db.account_tables import accounts
from app.db.class_tables import classes, enrolments, join_requests
from app.db.columns import now
from app.teaching.audit import record
from app.teaching.classes import Class, class_numbered, lock
from app.teaching.errors import TeachingError
from app.teaching.headings import bare
from app.teaching.people import HEADER, Person, summed_up
from app.teaching.rosters import (
    Enrolment,
    add_row,
    enrolment_numbered,
    reinstate,
    roster_of,
    update,
)
from app.teaching.sheets import as_csv

TAKEN = "That place on the roster has been claimed or withdrawn."


def invite(
    rows: Sequence[Enrolment], by: Learner | None, connection: Connection
) -> list[tuple[Enrolment, str]]:
    """The path of a new link for each of a class's rows that can still be claimed."""
    if not (wanted := [row for row in rows if row.is_open]):
        raise TeachingError("Nobody here needs an invitation: they have joined or withdrawn.")
    record(by, f"Invited {summed_up(wanted)}", connection, class_id=wanted[0].class_id)
    return [(row, roster_link(row.id, connection)) for row in wanted]


def invitations_csv(class_: Class, site: str, by: Learner | None, connection: Connection) -> str:
    """For a mail merge. `site` is the address at which learners reach the server."""
    invitations = invite(roster_of(class_, connection), by, connection)
    rows = [[*row.details().values(), site.rstrip("/") + path] for row, path in invitations]
    return as_csv([[*HEADER, "Link"], *rows])


def open_place(enrolment_id: int, connection: Connection) -> tuple[Enrolment, Class] | None:
    """The row and its class, if the row can still be claimed."""
    row = enrolment_numbered(enrolment_id, connection)
    if row and row.is_open and (class_ := class_numbered(row.class_id, connection)):
        return row, class_
    return None


def claim(enrolment_id: int, learner: Learner, connection: Connection) -> None:
    """For someone who has shown the row's link."""
    row = seat(enrolment_id, learner, connection)
    record(learner, f"Joined as {row}, by invitation", connection, class_id=row.class_id)


def ask_to_join(class_: Class, learner: Learner, connection: Connection) -> None:
    """Asking again, or when in the class already, does nothing."""
    lock(class_.id, connection)
    held = row_held(class_.id, learner, connection)
    if (not held or held.withdrawn) and class_ not in classes_asked(learner, connection):
        request = {"class_id": class_.id, "learner_id": learner.id, "asked_at": now()}
        connection.execute(join_requests.insert(), request)


def classes_asked(learner: Learner, connection: Connection) -> list[Class]:
    """Those that they are waiting to be let into."""
    query = select(classes).join(join_requests).filter_by(learner_id=learner.id)
    return [Class(*row) for row in connection.execute(query.order_by(classes.c.id))]


def applicants_to(class_: Class, connection: Connection) -> list[Learner]:
    """In the order in which they asked."""
    query = ACCOUNTS.join(join_requests, join_requests.c.learner_id == accounts.c.learner_id)
    query = query.where(join_requests.c.class_id == class_.id).order_by(join_requests.c.asked_at)
    return [Learner(*row) for row in connection.execute(query)]


def members_of(class_: Class, connection: Connection) -> dict[int, Learner]:
    """The accounts that hold its rows, by their ids."""
    holders = select(enrolments.c.learner_id).filter_by(class_id=class_.id)
    rows = connection.execute(ACCOUNTS.where(accounts.c.learner_id.in_(holders)))
    return {row.learner_id: Learner(*row) for row in rows}


def resembling(
    applicants: Sequence[Learner], roster: Sequence[Enrolment]
) -> dict[int, list[Enrolment]]:
    """By each applicant's id, the rows that they may mean, for an instructor to judge."""
    by_detail, by_name = defaultdict(list), defaultdict(list)
    for row in roster:
        by_name[gist(row.name)].append(row)
        for text in set(map(folded, row.details().values())):
            by_detail[text].append(row)
    held = {row.learner_id: [row] for row in roster}
    return {x.id: held.get(x.id) or by_detail[x.login] or by_name[gist(x.name)] for x in applicants}


def gist(name: str) -> tuple[str, ...]:
    """The same for "O'Brien, Siobhán" and "Siobhan OBrien"."""
    return tuple(sorted(map(bare, name.split())))


def likely_rows(resemblances: Mapping[int, Sequence[Enrolment]]) -> dict[int, Enrolment]:
    """For each applicant who may mean only one row, and could have it."""
    only = {who: rows[0] for who, rows in resemblances.items() if len(rows) == 1}
    return {who: row for who, row in only.items() if row.is_open or row.learner_id == who}


def approve(
    class_: Class, learner: Learner, enrolment_id: int | None, by: Learner, connection: Connection
) -> None:
    """Gives them that row, or else a new one. Someone who was withdrawn gets their own back."""
    lock(class_.id, connection)
    if not drop_request(class_.id, learner, connection):
        raise TeachingError(f"{learner.name} is no longer waiting to join.")
    if row := row_held(class_.id, learner, connection):
        reinstate(row, by, connection)
        return
    if enrolment_id is None:
        field = "email" if "@" in learner.login else "login"
        person = Person(learner.name, **{field: learner.login})
        enrolment_id = add_row(class_, person, by, connection).id
    elif not (place := open_place(enrolment_id, connection)) or place[1].id != class_.id:
        raise TeachingError(TAKEN)
    row = seat(enrolment_id, learner, connection)
    record(by, f"Approved {learner.login} as {row}", connection, class_id=class_.id)


def decline(class_: Class, learner: Learner, by: Learner, connection: Connection) -> None:
    if drop_request(class_.id, learner, connection):
        record(by, f"Declined the request of {learner.login}", connection, class_id=class_.id)


def release(row: Enrolment, by: Learner, connection: Connection) -> None:
    """Takes a row back from the wrong account, and cancels its links, which may have strayed."""
    revoke_roster_links(row.id, connection)
    update(row, connection, learner_id=None)
    holder = row.learner_id and account_numbered(row.learner_id, connection)
    action = f"Took {row} back from {holder.login}" if holder else f"Cancelled the links of {row}"
    record(by, action, connection, class_id=row.class_id)


def seat(enrolment_id: int, learner: Learner, connection: Connection) -> Enrolment:
    if not (place := open_place(enrolment_id, connection)):
        raise TeachingError(TAKEN)
    row, class_ = place
    lock(class_.id, connection)
    if held := row_held(class_.id, learner, connection):
        raise TeachingError(
            f"This account is on the roster of {class_.name} already, as {held.name}. "
            "If the link is yours, ask your instructor."
        )
    still_open = enrolments.update().filter_by(id=row.id, learner_id=None, withdrawn=False)
    if not connection.execute(still_open.values(learner_id=learner.id)).rowcount:
        raise TeachingError(TAKEN)
    revoke_roster_links(row.id, connection)
    drop_request(class_.id, learner, connection)
    return row


def row_held(class_id: int, learner: Learner, connection: Connection) -> Enrolment | None:
    query = select(enrolments.c.id).filter_by(class_id=class_id, learner_id=learner.id)
    number = connection.scalar(query)
    return None if number is None else enrolment_numbered(number, connection)


def drop_request(class_id: int, learner: Learner, connection: Connection) -> bool:
    request = join_requests.delete().filter_by(class_id=class_id, learner_id=learner.id)
    return connection.execute(request).rowcount == 1
