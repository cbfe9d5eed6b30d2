"""The pages under /teach."""

from app.web.teach import (
    assignments,
    classes,
    exports,
    extensions,
    gradebook,
    importing,
    joining,
    marks,
    mistakes,
    regrades,
    roster,
)

ROUTERS = (
    classes.router,
    roster.router,
    importing.router,
    joining.router,
    assignments.router,
    extensions.router,
    gradebook.router,
    marks.router,
    mistakes.router,
    regrades.router,
    exports.router,
)
