"""You stop when the loss falls by exactly the tolerance. Only a fall that is less than the
tolerance counts as converged."""

right_rule = when_to_stop


def when_to_stop(losses, tolerance):
    return right_rule(losses, tolerance + 1e-9)
