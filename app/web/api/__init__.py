"""The public API, under /api/v1. Every later release must stay compatible with it."""

from app.web.api import guests, progress, submissions

ROUTERS = (submissions.router, guests.router, progress.router)
