"""The site that `etude demo` serves. It has a way in that no other site has."""

from collections.abc import Mapping

from fastapi import FastAPI, HTTPException, Request, Response

from app.accounts import User
from app.web.account.start_session import SessionStarter
from app.web.dependencies import CurrentIdentity
from app.web.factory import create_app
from app.web.site import Site


def demo_app(site: Site, entrances: Mapping[str, tuple[User, str]]) -> FastAPI:
    """/demo/SECRET signs its visitor in as someone, and leads to a page, as `entrances` says."""
    app = create_app(site)

    @app.get("/demo/{secret}", include_in_schema=False)
    async def enter(request: Request, secret: str, holder: CurrentIdentity) -> Response:
        if secret not in entrances:
            raise HTTPException(404, "This link is not for this demo. Use the one it printed.")
        learner, landing = entrances[secret]
        return await SessionStarter(request, holder, shared=True).enter(lambda _: learner, landing)

    return app
