"""Decides whether learners' code runs in the sandbox, and whether it may run outside it."""

import logging

from app.settings import Settings
from grader import sandbox

log = logging.getLogger(__name__)


class SandboxRequired(Exception):
    """There is no sandbox, and the server would take code from other people."""


def should_confine(settings: Settings) -> bool:
    reason = sandbox.unavailable() if settings.sandbox else "ETUDE_SANDBOX is off"
    if reason is None:
        return True
    reason = reason.rstrip(".")
    if settings.serves_other_people and not settings.allow_unconfined:
        raise SandboxRequired(
            f"There is no sandbox ({reason}), so anyone who could reach this server could run "
            "code as you. Serve on 127.0.0.1 alone, or on Linux with Landlock. If you trust "
            "everyone who can reach it, pass --allow-unconfined."
        )
    log.warning(
        "There is no sandbox (%s). Submitted code can read and change whatever you can, "
        "solutions included. Submit only code that you trust.",
        reason,
    )
    return False
