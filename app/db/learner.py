"""The one row that both `accounts` and `learning` pass around."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Learner:
    id: int
