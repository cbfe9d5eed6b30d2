"""The public API, under /api/v1. Whatever is here must keep working for ever."""

from app.web.api import guests, progress, submissions

ROUTERS = (submissions.router, guests.router, progress.router)
