"""Sets up Jinja, with autoescaping and Etude's filters, and renders pages."""

from collections.abc import Sequence
from datetime import UTC
from functools import lru_cache
from http import HTTPStatus
from urllib.parse import quote, urlencode

import pygments
from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from pygments.formatters import HtmlFormatter
from pygments.lexers.python import PythonLexer

from app.accounts.permissions import can
from app.course.answers import AnswerPart
from app.course.model import Lesson
from app.course.notebooks.text import render_answer
from app.db.columns import now
from app.teaching.assignments.deadlines import format_time
from app.teaching.assignments.model import exam_url, exercise_title
from app.teaching.marking.questions import marking_url
from app.teaching.marks.calculate import format_attempts, format_points
from app.teaching.marks.submission_detail import split_lines
from app.web.cell_data import cell_files, cell_plans, first_edited_cell
from app.web.drawn_for import describe_user, name_user_in_forms
from app.web.files.assets import asset_imports, asset_url
from app.wording import counted

ERROR_TITLES = {
    401: "Sign in to see this page",
    403: "This page is not open to you",
    404: "There is no such page",
    413: "This is too large to send",
    429: "Too many requests",
    500: "Something went wrong on the server",
}
MAX_CACHED_LENGTH = 5_000


def highlight_python(source: str) -> Markup:
    """Returns Python source as highlighted HTML, to go inside a `<pre class="code">`."""
    # Learners' code comes here too, and a cache full of the longest would take gigabytes.
    return (_highlight if len(source) <= MAX_CACHED_LENGTH else _highlight.__wrapped__)(source)


def highlight_cells(lesson: Lesson) -> tuple[Markup, ...]:
    """Returns the author's code in each cell, highlighted. A lesson's cells are cached together."""
    return _highlight_all(tuple(cell.source for cell in lesson.cells))


@lru_cache(maxsize=256)
def _highlight_all(sources: tuple[str, ...]) -> tuple[Markup, ...]:
    return tuple(map(highlight_python, sources))


@lru_cache(maxsize=2048)
def _highlight(source: str) -> Markup:
    html = pygments.highlight(source, PythonLexer(stripnl=False), HtmlFormatter(nowrap=True))
    return Markup(html.removesuffix("\n"))


def answer_lines(part: AnswerPart) -> list[Markup]:
    """Returns each line of an answer's source as HTML, highlighted if it is code."""
    lines = split_lines(part.source) or [""]
    if not part.is_code:
        return [escape(line) for line in lines]
    return highlight_python("\n".join(lines) + "\n").split("\n")


def listed(names: Sequence[str]) -> str:
    """Joins names as in a sentence: "a, b and c"."""
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def percent(fraction: float) -> str:
    """Formats a fraction as a whole percentage. Only exactly 1 is shown as 100%."""
    return f"{min(round(fraction * 100), 100 if fraction == 1 else 99)}%"


def sign_in_url(request: Request) -> str:
    """Returns the URL of the sign-in page, which leads back to this page if that is safe."""
    path, query = quote(request.state.full_path), request.scope["query_string"].decode("latin-1")
    no_return = ("/account/sign-", "/account/sso", "/api/")
    if request.method != "GET" or path == "/" or path.startswith(no_return):
        return "/account/sign-in"
    if path.endswith((".zip", ".csv")):
        # Going back to a download would leave the sign-in form on the screen.
        path, query = path.rpartition("/")[0], ""
    return "/account/sign-in?" + urlencode({"next": f"{path}?{query}" if query else path}, safe="/")


templates = Environment(
    loader=PackageLoader("app.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(
    asset_url=asset_url,
    asset_imports=asset_imports,
    cell_files=cell_files,
    cell_plans=cell_plans,
    highlight_cells=highlight_cells,
    first_edited_cell=first_edited_cell,
)
templates.globals.update(can=can, sign_in_url=sign_in_url, marking_url=marking_url)
templates.globals.update(now=now, in_words=format_time, title_of=exercise_title, exam_url=exam_url)
templates.globals.update(utc=UTC)
templates.filters.update(figure=format_points, attempts=format_attempts)
templates.filters.update(answer_lines=answer_lines, answer_html=render_answer)
templates.filters.update(
    python=highlight_python,
    counted=counted,
    listed=listed,
    percent=percent,
)


def render(request: Request, name: str, status_code: int = 200, **context: object) -> HTMLResponse:
    user = getattr(request.state, "viewer", None)
    drawn_for = user and describe_user(user, request.app.state.site.db)
    courses = request.app.state.site.courses
    # `here` is the course that the page's navigation and scripts are about.
    shared = {"here": request.state.course or courses.first, "courses": courses}
    shared["is_in_course"] = request.state.is_in_course
    html = templates.get_template(name).render(
        shared, request=request, drawn_for=drawn_for, **context
    )
    if user:
        html = name_user_in_forms(html, user, request)
    # The output of a learner's code may not be valid Unicode.
    return HTMLResponse(html.encode(errors="replace"), status_code)


def error_page(request: Request, status: int, message: str, title: str = "") -> HTMLResponse:
    phrase = HTTPStatus(status).phrase
    title = title or ERROR_TITLES.get(status, phrase.capitalize())
    detail = "" if message == phrase else message
    return render(request, "error.html", status, status=status, title=title, detail=detail)
