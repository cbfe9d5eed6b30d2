"""The route by which an open page checks that its user is still signed in."""

from fastapi import APIRouter

from app.web.dependencies import Db, VerifiedIdentity
from app.web.drawn_for import describe_user

router = APIRouter(prefix="/api/ui")


@router.get("/session")
def read_session(identity: VerifiedIdentity, db: Db) -> dict[str, object]:
    return {"user": identity and describe_user(identity.user, db)}
