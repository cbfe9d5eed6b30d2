"""Ties each form and request to the user that its page was drawn for.

A browser's tabs share one cookie. When someone signs out or in, a tab that is still open must not
read or change the work of whoever has the cookie now. So a page's scripts name their user in a
header, and its forms in their address. Programs that use /api/v1 name nobody, and are not checked.
"""

import re
from contextlib import suppress
from functools import partial
from html import escape, unescape
from urllib.parse import parse_qsl, urlencode, urlsplit

from fastapi import Request

from app.accounts import User
from app.accounts.merging import list_merged_guests
from app.db import Database
from app.db.database import UNAVAILABLE

HEADER = "Etude-User"
PARAMETER = "drawn_for"

# Users' text is escaped and lessons are sanitised, so only a template can produce these.
POST_FORM = re.compile(r'<form\b[^>]*\smethod="post"[^>]*>')
BUTTON_WITH_ACTION = re.compile(r'<(?:button|input)\b[^>]*\sformaction="[^>]*>')
ACTION = re.compile(r'(\s(?:form)?action=")([^"]*)')


class SessionChanged(Exception):
    """The request comes from a page that was drawn for another user, or for an ended session."""

    def __init__(self, user: User | None) -> None:
        signed_out = user is None or user.is_guest
        super().__init__(
            "You have been signed out."
            if signed_out
            else "Someone else is now signed in on this browser."
        )


async def require_same_user(request: Request, user: User | None, db: Database) -> None:
    """Raises SessionChanged if the request names a user other than `user`.

    A guest who has signed in to the user's account counts as that user.
    """
    named = request.headers.get(HEADER)
    if request.method == "POST":
        named = request.query_params.get(PARAMETER, named)
    if named is None or (user and named == str(user.id)):
        return
    former_ids = await db.read_async(partial(list_merged_guests, user, db)) if user else []
    if named not in map(str, former_ids):
        raise SessionChanged(user)


def describe_user(user: User, db: Database) -> dict[str, object]:
    """Returns what a page's scripts need to know about their user."""
    former_ids = []
    if not user.is_guest:
        with suppress(*UNAVAILABLE):  # The page that reports this error must still be drawn.
            former_ids = list_merged_guests(user, db)
    return {"id": user.id, "is_guest": user.is_guest, "former_ids": former_ids}


def name_user_in_forms(html: str, user: User, request: Request) -> str:
    """Adds the user's id to the address of every form that posts, so that none can be missed."""

    def with_user(attribute: re.Match[str]) -> str:
        url = urlsplit(unescape(attribute[2]) or f"?{request.url.query}")
        query = [pair for pair in parse_qsl(url.query, True) if pair[0] != PARAMETER]
        url = url._replace(query=urlencode([*query, (PARAMETER, user.id)]))
        return attribute[1] + escape(url.geturl())

    def rewrite(tag: re.Match[str]) -> str:
        text = tag[0] if ACTION.search(tag[0]) else f'{tag[0][:-1]} action="">'
        return ACTION.sub(with_user, text)

    return BUTTON_WITH_ACTION.sub(rewrite, POST_FORM.sub(rewrite, html))
