"""The error that any layer raises when it refuses what a user asked for."""


class UserError(Exception):
    """An error whose message can be shown to the user.

    `field` names the form input that caused it, if there is one.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field
