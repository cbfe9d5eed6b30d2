"""Where a one-time link leads. Only sending the form uses the link up."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts import User, passwords
from app.accounts.links import Link, find_link
from app.accounts.sessions import prepare_account
from app.accounts.users import find_account
from app.db import Database
from app.errors import UserError
from app.teaching.rosters import sign_up
from app.teaching.rosters.sign_up import InvitedEnrolment
from app.web.account.forms import TextField, local_redirect, page, require_same_password
from app.web.account.start_session import CurrentSessionStarter
from app.web.dependencies import AccountUser, CurrentSite, Db, current_identity
from app.web.rate_limits import LINK_TRIES

router = APIRouter(prefix="/link/{secret}", dependencies=[Depends(current_identity)])


@dataclass(frozen=True)
class LinkOffer:
    path: str
    link: Link
    seat: InvitedEnrolment | None
    """The roster's row, for an invitation to a class."""
    owner: User | None
    """The account, for a reset."""

    @property
    def landing(self) -> str:
        if self.seat:
            return "/assignments"
        return "/" if self.link.role == "learner" else "/teach"


@router.get("")
def link_page(request: Request, secret: str, db: Db) -> Response:
    return offer_page(request, offer_of(secret, db))


@router.post("")
async def use_link(
    request: Request,
    secret: str,
    door: CurrentSessionStarter,
    site: CurrentSite,
    name: TextField = "",
    login: TextField = "",
    password: TextField = "",
    again: TextField = "",
) -> Response:
    if not (offer := await run_in_threadpool(offer_of, secret, site.db)):
        return offer_page(request, None)
    try:
        site.rates.spend(LINK_TRIES, offer.link.id)
        require_same_password(password, again)
        if offer.owner:
            password_hash = await passwords.hash_new_password(password, offer.owner.login)
            use = partial(sign_up.reset_password, secret, password_hash)
        else:
            applicant = await prepare_account(name, login, password)
            use = partial(sign_up.sign_up_by_link, secret, applicant, door.guest)
        return await door.enter(use, offer.landing)
    except (UserError, HTTPException) as error:
        return offer_page(request, offer, error, name=name, login=login, shared=door.shared)


@router.post("/accept")
def accept_link(request: Request, learner: AccountUser, secret: str, db: Db) -> Response:
    if not (offer := offer_of(secret, db)):
        return offer_page(request, None)
    try:
        with db.write() as connection:
            sign_up.accept_link(secret, learner, connection)
    except UserError as error:
        return offer_page(request, offer, error)
    return local_redirect(offer.landing)


def offer_of(secret: str, db: Database) -> LinkOffer | None:
    with db.read() as connection:
        if not (link := find_link(secret, connection)):
            return None
        seat = (
            sign_up.find_invited_enrolment(link.enrolment_id, connection)
            if link.enrolment_id
            else None
        )
        owner = find_account(link.account_id, connection) if link.account_id else None
    return (
        None if link.enrolment_id and not seat else LinkOffer(f"/link/{secret}", link, seat, owner)
    )


def offer_page(
    request: Request,
    offer: LinkOffer | None,
    error: UserError | HTTPException | None = None,
    **typed: object,
) -> Response:
    if offer is None:
        return page(request, "dead-link", HTTPException(404, sign_up.DEAD_LINK))
    invited = offer.seat.name if offer.seat else offer.link.name
    typed = typed or {"name": invited, "login": offer.seat.login if offer.seat else ""}
    name = "reset" if offer.owner else "invitation"
    return page(request, name, error, invited=invited, typed=typed, **vars(offer))
