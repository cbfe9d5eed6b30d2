"""Errors whose messages are shown to the user. Any layer may use this module."""

from collections.abc import Mapping
from typing import Any


class UserError(Exception):
    """An error whose message can be shown to the user.

    `field` names the form input that caused it, if there is one.
    """

    def __init__(self, message: str, field: str = "") -> None:
        super().__init__(message)
        self.field = field


def validation_message(error: Mapping[str, Any]) -> str:
    """Returns the message of one pydantic error: our validator's own, if a validator raised it."""
    return str(error["ctx"]["error"] if error["type"] == "value_error" else error["msg"])
