"""Who is asking: learners, and the tokens that they are known by."""

from app.accounts.tokens import create_guest, learner_with
from app.db.learner import Learner

__all__ = ["Learner", "create_guest", "learner_with"]
