"""The API route that creates a guest."""

from functools import partial

from fastapi import APIRouter, HTTPException, Request
from pydantic import BaseModel

from app.accounts import create_guest
from app.web.api.problems import error_responses
from app.web.dependencies import NO_GUESTS, CurrentPolicy, CurrentSite, client_address
from app.web.rate_limits import GUESTS

router = APIRouter(prefix="/api/v1")


class Guest(BaseModel):
    token: str


@router.post("/guests", status_code=201, responses=error_responses(403, 429, 503))
async def add_guest(request: Request, site: CurrentSite, policy: CurrentPolicy) -> Guest:
    """Creates a user with no account yet. Send the token as `Authorization: Bearer`."""
    if not policy.guests:
        raise HTTPException(403, NO_GUESTS)
    site.rates.spend(GUESTS, client_address(request))
    _, token = await site.db.write_async(partial(create_guest, "bearer", site.db))
    return Guest(token=token)
