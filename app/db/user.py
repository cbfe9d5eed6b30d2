"""The User type and the roles. They are here because both `accounts` and `learning` use them."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["learner", "assistant", "instructor"]

ROLES: tuple[Role, ...] = ("learner", "assistant", "instructor")
"""In rising order: each role has all the permissions of the one before it."""


@dataclass(frozen=True)
class User:
    """Anyone who uses the site, staff included."""

    id: int
    role: Role = "learner"
    name: str = ""
    login: str = ""
    """An email address or username, chosen by the user and never verified. Empty for a guest."""

    @property
    def is_guest(self) -> bool:
        return not self.login

    @property
    def is_staff(self) -> bool:
        return self.role != "learner"

    @property
    def is_instructor(self) -> bool:
        return self.role == "instructor"
