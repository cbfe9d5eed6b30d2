"""The one way in which this package says no."""


class AccountError(Exception):
    """The message is fit to show. `field` names the input at fault, if there is one."""

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
