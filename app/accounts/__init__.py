"""Users: guests and accounts, their roles, and the tokens that identify them."""

from app.accounts.tokens import create_guest
from app.db.user import Role, User
from app.errors import UserError

__all__ = ["Role", "User", "UserError", "create_guest"]
