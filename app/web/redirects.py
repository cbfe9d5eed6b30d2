"""Bookmarks, and links from an LMS, outlive a declared rename."""

import re

from fastapi import Request

from app.course.renames import current_name
from app.web.dependencies import get_site

PAGE = re.compile(r"(/exercises/)([^/]+)|(/learn/)([^/]+/\d+)")


def new_address(request: Request) -> str | None:
    """For a page that was not found: where it is now, if it was renamed."""
    page = PAGE.fullmatch(request.scope["path"])
    if page is None:
        return None
    prefix, name = filter(None, page.groups())
    new = current_name(get_site(request).courses.current, name)
    return new and f"{prefix}{new}?{request.url.query}".removesuffix("?")
