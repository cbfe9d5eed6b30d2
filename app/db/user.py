"""The one row that both `accounts` and `learning` pass around."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["learner", "assistant", "instructor"]

ROLES: tuple[Role, ...] = ("learner", "assistant", "instructor")
"""Each may do all that the one before it may."""


@dataclass(frozen=True)
class User:
    """Anyone who uses the site, staff included."""

    id: int
    role: Role = "learner"
    name: str = ""
    login: str = ""
    """What they sign in with. They chose it, so it proves nothing. A guest has none."""

    @property
    def is_guest(self) -> bool:
        return not self.login

    @property
    def is_staff(self) -> bool:
        return self.role != "learner"

    @property
    def is_instructor(self) -> bool:
        return self.role == "instructor"
