"""Where a one-time link leads. Only sending the form uses the link up."""

from dataclasses import dataclass
from functools import partial

from fastapi import APIRouter, Depends, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool

from app.accounts import AccountError, Learner, passwords
from app.accounts.links import Link, link_with
from app.accounts.sessions import apply
from app.accounts.users import account_numbered
from app.db import Database
from app.teaching import admission
from app.teaching.admission import Seat
from app.web.account.entering import Entrance
from app.web.account.forms import Typed, check_repeat, go_to, page
from app.web.dependencies import CurrentSite, Db, Member, caller
from app.web.rates import LINK_TRIES

router = APIRouter(prefix="/link/{secret}", dependencies=[Depends(caller)])


@dataclass(frozen=True)
class Offer:
    path: str
    link: Link
    seat: Seat | None
    """The roster's row, for an invitation to a class."""
    owner: Learner | None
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
    door: Entrance,
    site: CurrentSite,
    name: Typed = "",
    login: Typed = "",
    password: Typed = "",
    again: Typed = "",
) -> Response:
    if not (offer := await run_in_threadpool(offer_of, secret, site.db)):
        return offer_page(request, None)
    try:
        site.rates.spend(LINK_TRIES, offer.link.id)
        check_repeat(password, again)
        if offer.owner:
            password_hash = await passwords.chosen(password, offer.owner.login)
            use = partial(admission.reset_password, secret, password_hash)
        else:
            applicant = await apply(name, login, password)
            use = partial(admission.sign_up_by_link, secret, applicant, door.guest)
        return await door.enter(use, offer.landing)
    except (AccountError, HTTPException) as error:
        return offer_page(request, offer, error, name=name, login=login, shared=door.shared)


@router.post("/accept")
def accept_link(request: Request, learner: Member, secret: str, db: Db) -> Response:
    if not (offer := offer_of(secret, db)):
        return offer_page(request, None)
    try:
        with db.write() as connection:
            admission.accept(secret, learner, connection)
    except AccountError as error:
        return offer_page(request, offer, error)
    return go_to(offer.landing)


def offer_of(secret: str, db: Database) -> Offer | None:
    with db.read() as connection:
        if not (link := link_with(secret, connection)):
            return None
        seat = admission.seat_of(link.enrolment_id, connection) if link.enrolment_id else None
        owner = account_numbered(link.account_id, connection) if link.account_id else None
    return None if link.enrolment_id and not seat else Offer(f"/link/{secret}", link, seat, owner)


def offer_page(
    request: Request,
    offer: Offer | None,
    error: AccountError | HTTPException | None = None,
    **typed: object,
) -> Response:
    if offer is None:
        return page(request, "dead-link", HTTPException(404, admission.DEAD_LINK))
    invited = offer.seat.name if offer.seat else offer.link.name
    typed = typed or {"name": invited, "login": offer.seat.login if offer.seat else ""}
    name = "reset" if offer.owner else "invitation"
    return page(request, name, error, invited=invited, typed=typed, **vars(offer))
