"""The instructors' pages about everyone's accounts."""

from typing import Annotated

from fastapi import APIRouter, Depends, Form, HTTPException, Query, Request, Response

from app.accounts import AccountError, Learner, Role
from app.accounts.links import open_invitations
from app.accounts.names import folded
from app.accounts.policy import Policy, SignUp, policy_of
from app.accounts.tokens import tokens_of
from app.accounts.users import account_numbered, all_accounts
from app.db import Database
from app.teaching import administration
from app.teaching.admission import places_of
from app.web.account.forms import Ticked, Typed, absolute, go_to, page
from app.web.account.own import export_of
from app.web.bodies import RowId
from app.web.dependencies import Db, Instructor, instructor

router = APIRouter(prefix="/teach/users", dependencies=[Depends(instructor)])

PER_PAGE = 25
DONE = {
    "policy": "The rules for coming in have been changed.",
    "revoked": "The invitation has been revoked.",
    "deleted": "The account has been deleted.",
    "role": "The role has been changed.",
    "signed-out": "Every session and API token of this account has ended.",
}


def named_user(number: RowId, db: Db) -> Learner:
    with db.read() as connection:
        if user := account_numbered(number, connection):
            return user
    raise HTTPException(404, "There is no such account. It may have been deleted.")


User = Annotated[Learner, Depends(named_user)]


@router.get("")
def users_page(
    request: Request, db: Db, q: str = "", start: Annotated[int, Query(ge=0)] = 0, done: str = ""
) -> Response:
    return everyone(request, db, query=q.strip(), start=start, done=DONE.get(done))


@router.post("/policy")
def change_policy(
    by: Instructor, db: Db, sign_up: Annotated[SignUp, Form()], guests: Ticked = False
) -> Response:
    with db.write() as connection:
        administration.change_policy(Policy(sign_up, guests), by, connection)
    return go_to("/teach/users?done=policy")


@router.post("/invitations")
def invite(
    request: Request, by: Instructor, db: Db, role: Annotated[Role, Form()], name: Typed = ""
) -> Response:
    try:
        with db.write() as connection:
            path = administration.invite(role, name, by, connection)
    except AccountError as error:
        return everyone(request, db, error, typed={"name": name, "role": role})
    return everyone(request, db, secret=absolute(request, path))


@router.post("/invitations/{number}/revoke")
def revoke_invitation(by: Instructor, number: RowId, db: Db) -> Response:
    with db.write() as connection:
        administration.revoke_invitation(number, by, connection)
    return go_to("/teach/users?done=revoked")


@router.get("/{number}")
def user_page(request: Request, user: User, db: Db, done: str = "") -> Response:
    return someone(request, user, db, done=DONE.get(done))


@router.post("/{number}/role")
def change_role(
    request: Request, by: Instructor, user: User, db: Db, role: Annotated[Role, Form()]
) -> Response:
    try:
        with db.write() as connection:
            administration.change_role(user, role, by, connection)
    except AccountError as error:
        return someone(request, user, db, error)
    stepped_down = user.id == by.id and role != "instructor"
    return go_to("/account" if stepped_down else f"/teach/users/{user.id}?done=role")


@router.post("/{number}/reset")
def offer_reset(request: Request, by: Instructor, user: User, db: Db) -> Response:
    with db.write() as connection:
        path = administration.offer_reset(user, by, connection)
    return someone(request, user, db, secret=absolute(request, path))


@router.post("/{number}/sign-out")
def sign_out_everywhere(by: Instructor, user: User, db: Db) -> Response:
    with db.write() as connection:
        administration.sign_out(user, by, connection)
    return go_to(f"/teach/users/{user.id}?done=signed-out")


@router.get("/{number}/export.zip")
def export_user(request: Request, user: User) -> Response:
    return export_of(user, request)


@router.post("/{number}/delete")
def delete_user(
    request: Request, by: Instructor, user: User, db: Db, consent: Typed = ""
) -> Response:
    try:
        if folded(consent) != user.login:
            raise AccountError(f"To delete this account, type {user.login} here.", "consent")
        with db.write() as connection:
            administration.delete(user, by, connection)
    except AccountError as error:
        return someone(request, user, db, error)
    return go_to("/teach/users?done=deleted")


def everyone(
    request: Request,
    db: Database,
    error: AccountError | None = None,
    query: str = "",
    start: int = 0,
    **context: object,
) -> Response:
    with db.read() as connection:
        found, invitations = all_accounts(connection, query), open_invitations(connection)
    listing = {"found": found, "query": query, "start": start, "end": start + PER_PAGE}
    context = {"per_page": PER_PAGE, **listing, **context}
    return page(request, "users", error, invitations=invitations, policy=policy_of(db), **context)


def someone(
    request: Request,
    user: Learner,
    db: Database,
    error: AccountError | None = None,
    **context: object,
) -> Response:
    with db.read() as connection:
        held, classes = tokens_of(user, connection), places_of(user, connection)
    return page(request, "user", error, user=user, tokens=held, classes=classes, **context)
