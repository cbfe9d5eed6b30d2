"""Who is asking: guests and accounts, their roles, and the tokens that they are known by."""

from app.accounts.errors import AccountError
from app.accounts.tokens import create_guest
from app.db.learner import Learner, Role

__all__ = ["AccountError", "Learner", "Role", "create_guest"]
