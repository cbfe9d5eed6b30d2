"""How an account comes to hold a row of a roster: by the row's link, or by approval.

Anyone can type anyone's name and email when they sign up, so neither ever claims a row.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import Connection, select

from app.accounts import User
from app.accounts.links import create_roster_link, revoke_roster_links
from app.accounts.names import normalise_login
from app.accounts.users import ACCOUNTS, find_account
from app.db.columns import now
from app.db.tables import accounts, classes, enrolments, join_requests
from app.errors import UserError
from app.teaching.audit import record
from app.teaching.classes import Class, find_class, lock_class
from app.teaching.lms_files.columns import normalise_heading
from app.teaching.lms_files.sheets import as_csv
from app.teaching.rosters.person import HEADER, Person, summarise_people
from app.teaching.rosters.roster import (
    Enrolment,
    add_enrolment,
    find_enrolment,
    get_roster,
    reinstate,
    update,
)

TAKEN = "That place on the roster has been claimed or withdrawn."


def create_invitations(
    rows: Sequence[Enrolment], by: User | None, connection: Connection
) -> list[tuple[Enrolment, str]]:
    """The path of a new link for each of a class's rows that can still be claimed."""
    if not (wanted := [row for row in rows if row.is_open]):
        raise UserError("Nobody here needs an invitation: they have joined or withdrawn.")
    record(by, f"Invited {summarise_people(wanted)}", connection, class_id=wanted[0].class_id)
    return [(row, create_roster_link(row.id, connection)) for row in wanted]


def invitations_csv(class_: Class, site: str, by: User | None, connection: Connection) -> str:
    """For a mail merge. `site` is the address at which learners reach the server."""
    invitations = create_invitations(get_roster(class_, connection), by, connection)
    rows = [[*row.details().values(), site.rstrip("/") + path] for row, path in invitations]
    return as_csv([[*HEADER, "Link"], *rows])


def find_unclaimed_enrolment(
    enrolment_id: int, connection: Connection
) -> tuple[Enrolment, Class] | None:
    """The row and its class, if the row can still be claimed."""
    row = find_enrolment(enrolment_id, connection)
    if row and row.is_open and (class_ := find_class(row.class_id, connection)):
        return row, class_
    return None


def claim_enrolment(enrolment_id: int, learner: User, connection: Connection) -> None:
    """For someone who has shown the row's link."""
    row = link_account(enrolment_id, learner, connection)
    record(learner, f"Joined as {row}, by invitation", connection, class_id=row.class_id)


def ask_to_join(class_: Class, learner: User, connection: Connection) -> None:
    """Asking again, or when in the class already, does nothing."""
    lock_class(class_.id, connection)
    held = find_user_enrolment(class_.id, learner, connection)
    if (not held or held.withdrawn) and class_ not in list_requested_classes(learner, connection):
        request = {"class_id": class_.id, "learner_id": learner.id, "asked_at": now()}
        connection.execute(join_requests.insert(), request)


def list_requested_classes(learner: User, connection: Connection) -> list[Class]:
    """Those that they are waiting to be let into."""
    query = select(classes).join(join_requests).filter_by(learner_id=learner.id)
    return [Class(*row) for row in connection.execute(query.order_by(classes.c.id))]


def list_applicants(class_: Class, connection: Connection) -> list[User]:
    """In the order in which they asked."""
    query = ACCOUNTS.join(join_requests, join_requests.c.learner_id == accounts.c.learner_id)
    query = query.where(join_requests.c.class_id == class_.id).order_by(join_requests.c.asked_at)
    return [User(*row) for row in connection.execute(query)]


def get_enrolled_users(class_: Class, connection: Connection) -> dict[int, User]:
    """The accounts that hold its rows, by their ids."""
    holders = select(enrolments.c.learner_id).filter_by(class_id=class_.id)
    rows = connection.execute(ACCOUNTS.where(accounts.c.learner_id.in_(holders)))
    return {row.learner_id: User(*row) for row in rows}


def find_similar_enrolments(
    applicants: Sequence[User], roster: Sequence[Enrolment]
) -> dict[int, list[Enrolment]]:
    """By each applicant's id, the rows that they may mean, for an instructor to judge."""
    by_detail, by_name = defaultdict(list), defaultdict(list)
    for row in roster:
        by_name[normalise_name(row.name)].append(row)
        for text in set(map(normalise_login, row.details().values())):
            by_detail[text].append(row)
    held = {row.learner_id: [row] for row in roster}
    return {
        x.id: held.get(x.id) or by_detail[x.login] or by_name[normalise_name(x.name)]
        for x in applicants
    }


def normalise_name(name: str) -> tuple[str, ...]:
    """The same for "O'Brien, Siobhán" and "Siobhan OBrien"."""
    return tuple(sorted(map(normalise_heading, name.split())))


def likely_enrolments(resemblances: Mapping[int, Sequence[Enrolment]]) -> dict[int, Enrolment]:
    """For each applicant who may mean only one row, and could have it."""
    only = {who: rows[0] for who, rows in resemblances.items() if len(rows) == 1}
    return {who: row for who, row in only.items() if row.is_open or row.learner_id == who}


def approve(
    class_: Class, learner: User, enrolment_id: int | None, by: User, connection: Connection
) -> None:
    """Gives them that row, or else a new one. Someone who was withdrawn gets their own back."""
    lock_class(class_.id, connection)
    if not delete_join_request(class_.id, learner, connection):
        raise UserError(f"{learner.name} is no longer waiting to join.")
    if row := find_user_enrolment(class_.id, learner, connection):
        reinstate(row, by, connection)
        return
    if enrolment_id is None:
        field = "email" if "@" in learner.login else "login"
        person = Person(learner.name, **{field: learner.login})
        enrolment_id = add_enrolment(class_, person, by, connection).id
    elif (
        not (place := find_unclaimed_enrolment(enrolment_id, connection))
        or place[1].id != class_.id
    ):
        raise UserError(TAKEN)
    row = link_account(enrolment_id, learner, connection)
    record(by, f"Approved {learner.login} as {row}", connection, class_id=class_.id)


def decline(class_: Class, learner: User, by: User, connection: Connection) -> None:
    if delete_join_request(class_.id, learner, connection):
        record(by, f"Declined the request of {learner.login}", connection, class_id=class_.id)


def unlink_account(row: Enrolment, by: User, connection: Connection) -> None:
    """Takes a row back from the wrong account, and cancels its links, which may have strayed."""
    revoke_roster_links(row.id, connection)
    update(row, connection, learner_id=None)
    holder = row.learner_id and find_account(row.learner_id, connection)
    action = f"Took {row} back from {holder.login}" if holder else f"Cancelled the links of {row}"
    record(by, action, connection, class_id=row.class_id)


def link_account(enrolment_id: int, learner: User, connection: Connection) -> Enrolment:
    if not (place := find_unclaimed_enrolment(enrolment_id, connection)):
        raise UserError(TAKEN)
    row, class_ = place
    lock_class(class_.id, connection)
    if held := find_user_enrolment(class_.id, learner, connection):
        raise UserError(
            f"This account is on the roster of {class_.name} already, as {held.name}. "
            "If the link is yours, ask your instructor."
        )
    still_open = enrolments.update().filter_by(id=row.id, learner_id=None, withdrawn=False)
    if not connection.execute(still_open.values(learner_id=learner.id)).rowcount:
        raise UserError(TAKEN)
    revoke_roster_links(row.id, connection)
    delete_join_request(class_.id, learner, connection)
    return row


def find_user_enrolment(class_id: int, learner: User, connection: Connection) -> Enrolment | None:
    query = select(enrolments.c.id).filter_by(class_id=class_id, learner_id=learner.id)
    number = connection.scalar(query)
    return None if number is None else find_enrolment(number, connection)


def delete_join_request(class_id: int, learner: User, connection: Connection) -> bool:
    request = join_requests.delete().filter_by(class_id=class_id, learner_id=learner.id)
    return connection.execute(request).rowcount == 1
