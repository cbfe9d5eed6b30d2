"""The one way in which this package says no."""

from app.accounts import AccountError


class TeachingError(AccountError):
    """The message is fit to show. `field` names the input at fault, if there is one."""
