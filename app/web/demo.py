"""The web app that `etude demo` serves. It adds sign-in links that no real site has."""

from collections.abc import Mapping

from fastapi import FastAPI, HTTPException, Request, Response

from app.accounts import User
from app.web.account.start_session import SessionStarter
from app.web.dependencies import CurrentIdentity
from app.web.factory import create_app
from app.web.site import Site


def demo_app(site: Site, sign_in_links: Mapping[str, tuple[User, str]]) -> FastAPI:
    """Returns the usual app, with an extra route, /demo/SECRET, that signs a visitor in.

    `sign_in_links` maps each secret to a user and the page to redirect to.
    """
    app = create_app(site)

    @app.get("/demo/{secret}", include_in_schema=False)
    async def sign_in(request: Request, secret: str, identity: CurrentIdentity) -> Response:
        if secret not in sign_in_links:
            raise HTTPException(404, "This link is not for this demo. Use a link that it printed.")
        user, landing_url = sign_in_links[secret]
        return await SessionStarter(request, identity, shared=True).enter(
            lambda _: user, landing_url
        )

    return app
