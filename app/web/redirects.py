"""Redirects from renamed lessons and exercises, so that bookmarks and LMS links keep working."""

import re

from fastapi import Request

from app.course.renames import current_name
from app.web.dependencies import get_site

PAGE_PATH = re.compile(r"(/exercises/)([^/]+)|(/learn/)([^/]+/\d+)")


def renamed_page_url(request: Request) -> str | None:
    """Returns the new URL of the requested page, or None if the page was not renamed."""
    page = PAGE_PATH.fullmatch(request.scope["path"])
    if page is None:
        return None
    prefix, name = filter(None, page.groups())
    new = current_name(get_site(request).courses.current, name)
    return new and f"{prefix}{new}?{request.url.query}".removesuffix("?")
