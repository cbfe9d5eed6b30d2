"""The HTML that a course may put in a page. Everything else is dropped."""

from collections.abc import Callable, Container

import nh3
from pygments.token import STANDARD_TYPES

TAGS = nh3.ALLOWED_TAGS - {"area", "map", "nav", "header", "footer", "article"} | {"tfoot"}
HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
ATTRIBUTES = {
    "a": {"href", "title"},
    "abbr": {"title"},
    "details": {"open"},
    "hr": {"title"},
    "img": {"src", "alt", "title", "width", "height"},
    "ol": {"start"},
    "td": {"align", "colspan", "rowspan"},
    "th": {"align", "colspan", "rowspan", "scope"},
    **{heading: {"id"} for heading in HEADINGS},
}
VALUES = {"aside": {"role": {"note"}}, "pre": {"tabindex": {"0"}}}
CLASSES = {
    "aside": {"mistakes"},
    "details": {"hint"},
    "div": {"math", "display"},
    "pre": {"code"},
    "span": {"math", "display", *filter(None, STANDARD_TYPES.values())},
}


def sanitise(html: str, anchors: Container[str], address: Callable[[str, bool], str | None]) -> str:
    """Safe HTML. `address(url, is_image)` gives where each link really goes, or None to cut it."""

    def keep(tag: str, attribute: str, value: str) -> str | None:
        if attribute in ("href", "src"):
            return address(value, tag == "img")
        # Any other id could pose as a part of the page that our scripts look for.
        return None if attribute == "id" and value not in anchors else value

    return nh3.clean(
        html,
        tags=TAGS,
        attributes=ATTRIBUTES,
        attribute_filter=keep,
        tag_attribute_values=VALUES,
        allowed_classes=CLASSES,
        url_schemes={"http", "https", "mailto"},
    )
