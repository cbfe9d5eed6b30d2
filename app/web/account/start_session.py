"""The last step of signing in, signing up or using a link: starting a new session."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, Request, Response
from sqlalchemy import Connection

from app.accounts import User
from app.accounts.sessions import SigningInBrowser, start_session
from app.accounts.tokens import Identity
from app.web.account.forms import Checkbox, local_redirect
from app.web.account.throttle import remember_browser
from app.web.cookies import set_session
from app.web.dependencies import CurrentIdentity, get_site

# The first match wins, because a User-Agent also names the browsers that it is derived from.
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
    identity: Identity | None
    shared: bool

    @property
    def guest(self) -> User | None:
        return self.identity.user if self.identity and self.identity.user.is_guest else None

    async def enter(self, get_user: Callable[[Connection], User], next_page: str) -> Response:
        """Signs in the user that `get_user` returns, and redirects to `next_page`.

        `get_user` runs in the same transaction that creates the session. If it raises, its writes
        are rolled back.
        """
        site = get_site(self.request)
        label = browser_label(self.request.headers.get("user-agent", ""))
        browser = SigningInBrowser(self.identity, label, self.shared)

        def write() -> tuple[User, str]:
            with site.db.write() as connection:
                user = get_user(connection)
                return user, start_session(user, browser, connection)

        user, token = await site.db.write_async(write)
        set_session(self.request, site.cookie_name, token, persistent=not self.shared)
        response = local_redirect(next_page)
        if not self.shared:
            remember_browser(self.request, response, user.login)
        return response


async def session_starter(
    request: Request, identity: CurrentIdentity, shared: Checkbox = False
) -> SessionStarter:
    return SessionStarter(request, identity, shared)


CurrentSessionStarter = Annotated[SessionStarter, Depends(session_starter)]


def browser_label(user_agent: str) -> str:
    browser = next((name for word, name in BROWSERS.items() if word in user_agent), "A browser")
    system = next((name for word, name in SYSTEMS.items() if word in user_agent), None)
    return f"{browser} on {system}" if system else browser
