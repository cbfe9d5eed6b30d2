"""The pages under /teach."""

from app.web.teach import classes, exports, importing, joining, roster

ROUTERS = (
    classes.router,
    roster.router,
    importing.router,
    joining.router,
    exports.router,
)
