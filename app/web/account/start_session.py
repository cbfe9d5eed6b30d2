"""The last step of every way in: one transaction, which ends in a new session."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy import Connection

from app.accounts import User
from app.accounts.sessions import Browser, start_session
from app.accounts.tokens import Identity
from app.web.account.forms import Checkbox, local_redirect
from app.web.account.throttle import remember_browser
from app.web.cookies import set_session
from app.web.dependencies import CurrentIdentity, get_site

# The first that matches wins: each browser also names those that it descends from.
BROWSERS = {"Edg": "Edge", "Firefox": "Firefox", "Chrome": "Chrome", "Safari": "Safari"}
SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "ChromeOS",
    "Windows": "Windows",
    "Macintosh": "macOS",
    "Linux": "Linux",
}


@dataclass(frozen=True)
class SessionStarter:
    request: Request
    holder: Identity | None
    shared: bool
    """Other people use this computer, so the session must end with the browser."""

    @property
    def guest(self) -> User | None:
        return self.holder.learner if self.holder and self.holder.learner.is_guest else None

    async def enter(self, who: Callable[[Connection], User], then: str) -> Response:
        """If `who` raises, nothing that it wrote is kept."""
        site = get_site(self.request)
        browser = Browser(self.holder, browser_label(self.request.headers.get("user-agent", "")))

        def write() -> tuple[User, str]:
            with site.db.write() as connection:
                learner = who(connection)
                return learner, start_session(learner, browser, connection)

        learner, token = await site.db.in_turn(write)
        set_session(self.request, site.cookie_name, token, lasting=not self.shared)
        response = local_redirect(then)
        if not self.shared:
            remember_browser(self.request, response, learner.login)
        return response


async def session_starter(
    request: Request, holder: CurrentIdentity, shared: Checkbox = False
) -> SessionStarter:
    return SessionStarter(request, holder, shared)


CurrentSessionStarter = Annotated[SessionStarter, Depends(session_starter)]


def browser_label(user_agent: str) -> str:
    browser = next((name for word, name in BROWSERS.items() if word in user_agent), "A browser")
    system = next((name for word, name in SYSTEMS.items() if word in user_agent), None)
    return f"{browser} on {system}" if system else browser
