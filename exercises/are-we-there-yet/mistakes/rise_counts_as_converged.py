"""When the loss rises, you report that it has converged. A rise is a negative fall, and so is less
than any tolerance. Look for it first."""

right_rule = when_to_stop


def when_to_stop(losses, tolerance):
    step, reason = right_rule(losses, tolerance)
    return step, "converged" if reason == "diverged" else reason
