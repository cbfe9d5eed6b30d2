from functools import partial

from fastapi import APIRouter, Request
from pydantic import BaseModel

from app.accounts import create_guest
from app.web.api.problems import problems
from app.web.dependencies import CurrentSite, address_of
from app.web.rates import GUESTS

router = APIRouter(prefix="/api/v1")


class Guest(BaseModel):
    token: str


@router.post("/guests", status_code=201, responses=problems(403, 429, 503))
async def add_guest(request: Request, site: CurrentSite) -> Guest:
    """Makes a learner with no account yet. Send the token as `Authorization: Bearer`."""
    site.rates.spend(GUESTS, address_of(request))
    _, token = await site.db.in_turn(partial(create_guest, "bearer", site.db))
    return Guest(token=token)
