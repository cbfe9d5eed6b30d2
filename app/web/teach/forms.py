"""Renders the pages under /teach."""

from fastapi import Request, Response

from app.errors import UserError
from app.teaching.reports.grader_errors import count_ungraded
from app.web.account.forms import PRIVATE
from app.web.dependencies import get_site
from app.web.rendering import render


def page(
    request: Request, name: str, error: UserError | None = None, **context: object
) -> Response:
    """Renders a template under teach/. An `error` is shown beside the field that caused it."""
    status = 200 if error is None else 422 if error.field else 409
    problems = {error.field: str(error)} if error else {}
    context = {"typed": {}, "problems": problems, "viewer": request.state.viewer, **context}
    site = get_site(request)
    with site.db.read() as connection:
        context["ungraded"] = count_ungraded(site.courses.current, connection)
    response = render(request, f"teach/{name}.html", status, **context)
    response.headers.update(PRIVATE)
    return response
