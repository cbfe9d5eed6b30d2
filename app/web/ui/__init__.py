"""What only Etude's own pages call, under /api/ui. It is not public, and may change."""

from app.web.ui import downloads, drafts, exercises, lessons, quizzes, runs

ROUTERS = (
    drafts.router,
    lessons.router,
    quizzes.router,
    exercises.router,
    runs.router,
    downloads.router,
)
