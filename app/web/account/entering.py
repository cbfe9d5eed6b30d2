"""The last step of every way in: one transaction, which ends in a new session."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy import Connection

from app.accounts import Learner
from app.accounts.sessions import Browser, start_session
from app.accounts.tokens import Holder
from app.web.account.forms import Ticked, go_to
from app.web.account.throttle import mark_browser
from app.web.cookies import set_session
from app.web.dependencies import Caller, site_of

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
class Door:
    request: Request
    holder: Holder | None
    shared: bool
    """Other people use this computer, so the session must end with the browser."""

    @property
    def guest(self) -> Learner | None:
        return self.holder.learner if self.holder and self.holder.learner.is_guest else None

    async def enter(self, who: Callable[[Connection], Learner], then: str) -> Response:
        """If `who` raises, nothing that it wrote is kept."""
        site = site_of(self.request)
        browser = Browser(self.holder, label_of(self.request.headers.get("user-agent", "")))

        def write() -> tuple[Learner, str]:
            with site.db.write() as connection:
                learner = who(connection)
                return learner, start_session(learner, browser, connection)

        learner, token = await site.db.in_turn(write)
        set_session(self.request, site.cookie_name, token, lasting=not self.shared)
        response = go_to(then)
        if not self.shared:
            mark_browser(self.request, response, learner.login)
        return response


async def door(request: Request, holder: Caller, shared: Ticked = False) -> Door:
    return Door(request, holder, shared)


Entrance = Annotated[Door, Depends(door)]


def label_of(user_agent: str) -> str:
    browser = next((name for word, name in BROWSERS.items() if word in user_agent), "A browser")
    system = next((name for word, name in SYSTEMS.items() if word in user_agent), None)
    return f"{browser} on {system}" if system else browser
