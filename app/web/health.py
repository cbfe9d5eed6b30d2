"""The health check, for load balancers and container engines."""

from fastapi import APIRouter, HTTPException
from sqlalchemy import select

from app.db.tables import installation
from app.web.dependencies import CurrentSite

router = APIRouter()


@router.get("/healthz")
def healthz(site: CurrentSite) -> dict[str, str]:
    with site.db.read() as connection:
        connection.execute(select(installation.c.id)).one()
    if not site.grading.dispatcher.healthy():
        raise HTTPException(503, "Grading is not working. The server's log says why.")
    return {"status": "ok"}
