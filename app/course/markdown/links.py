"""Where the links and images in a course's Markdown lead once it is served."""

import posixpath
import re
from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote, unquote, urlsplit

from app.course.errors import suggest_name
from app.course.folder import Folder

COURSE_PAGE = re.compile(r"/(learn|exercises)/")


class BrokenLink(Exception):
    pass


@dataclass(frozen=True)
class LinkTarget:
    url: str
    anchor: str = ""
    is_page: bool = False
    """A lesson or an exercise, whose anchors are known once every file has been read."""

    def __str__(self) -> str:
        return f"{self.url}#{quote(self.anchor)}" if self.anchor else self.url


def file_url(file: str) -> str:
    return f"/files/{quote(file)}"


def resolve_link(link: str, file: str, folder: Folder, pages: Mapping[str, str]) -> LinkTarget:
    """The target of a link in `file`. `pages` has the URL of each file that is a page."""
    try:
        parts = urlsplit(link)
    except ValueError:
        raise BrokenLink(f'"{link}" is not an address; check its spelling') from None
    if parts.scheme or parts.netloc:
        return LinkTarget(link)
    path, anchor = unquote(parts.path).replace("\\", "/"), unquote(parts.fragment)
    if not path:
        return LinkTarget(pages[file], anchor, is_page=True)
    if COURSE_PAGE.match(path) and not folder.is_file(path.lstrip("/")):
        return LinkTarget(quote(path.rstrip("/")), anchor, is_page=True)
    if path in ("/", "/progress"):
        return LinkTarget(path, anchor)

    # As on a code host, a leading slash means the top of the course.
    start = "" if path.startswith("/") else posixpath.dirname(file)
    found = posixpath.normpath(posixpath.join(start, path.lstrip("/")))
    page = pages.get(found) or pages.get(f"{found}/exercise.md")
    if page:
        return LinkTarget(page, anchor, is_page=True)
    if found.split("/")[0] == "..":
        raise BrokenLink(f'"{path}" is outside the course; copy the file in')
    if not folder.is_file(found):
        place, name = posixpath.split(found)
        cure = "links start from this file's folder"
        if path.startswith("www."):
            cure = "start another site's address with https://"
        cure = suggest_name(name, folder.names_in(place), cure)
        raise BrokenLink(f'no file "{path}"; {cure}')
    if folder.publish(found) is None:
        raise BrokenLink(f'"{path}" is not for learners to see; remove the link')
    return LinkTarget(file_url(found), anchor)
