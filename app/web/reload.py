"""What an open page asks under `--reload`: has the course changed, and what is wrong with it?"""

from fastapi import APIRouter, HTTPException, Request

from app.web.dependencies import CurrentSite

router = APIRouter(prefix="/api/ui")


async def note_version(request: Request, site: CurrentSite) -> None:
    """Runs before a route reads the course, so that a page never claims to be newer than it is."""
    request.state.course_version = site.watcher and site.watcher.version


@router.get("/reload")
async def course_state(site: CurrentSite) -> dict[str, object]:
    if site.watcher is None:
        raise HTTPException(404, "This server was started without --reload.")
    faults = site.watcher.faults
    return {
        "version": site.watcher.version,
        "faults": [str(fault) for fault in faults],
        "held_back": any(fault.blocking for fault in faults),
    }
