"""The route that open pages poll under `--reload`, for the course's version and problems."""

from fastapi import APIRouter, HTTPException, Request

from app.web.dependencies import CurrentSite

router = APIRouter(prefix="/api/ui")


async def note_version(request: Request, site: CurrentSite) -> None:
    """Records the course's version in the request, for the page to include.

    This runs before a route reads the course, so a page's version is never newer than its content.
    """
    request.state.course_version = site.watcher and site.watcher.version


@router.get("/reload")
async def course_state(site: CurrentSite) -> dict[str, object]:
    if site.watcher is None:
        raise HTTPException(404, "This server was started without --reload.")
    problems = site.watcher.problems
    return {
        "version": site.watcher.version,
        "problems": [str(problem) for problem in problems],
        "has_errors": any(problem.is_error for problem in problems),
    }
