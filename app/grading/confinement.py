"""Decides whether learners' code runs in the sandbox, and refuses an unsafe start without one."""

import logging

from app.settings import Settings
from grader import sandbox

log = logging.getLogger(__name__)


class SandboxRequired(Exception):
    """There is no sandbox, and the server would accept code from other machines."""


def should_confine(settings: Settings) -> bool:
    """Returns True if the sandbox is on and works.

    Otherwise logs a warning and returns False, or raises SandboxRequired if other people can reach
    the server and the settings do not allow unconfined code.
    """
    reason = sandbox.unavailable() if settings.sandbox else "ETUDE_SANDBOX is off"
    if reason is None:
        return True
    if settings.serves_other_people and not settings.allow_unconfined:
        raise SandboxRequired(
            f"There is no sandbox ({reason}), so anyone who could reach this server could run "
            "code as you. Serve on 127.0.0.1 only, or on Linux with Landlock. If you trust "
            "everyone who can reach it, pass --allow-unconfined."
        )
    log.warning(
        "There is no sandbox (%s). Submitted code can read and change whatever you can, "
        "solutions included. Submit only code that you trust.",
        reason,
    )
    return False
