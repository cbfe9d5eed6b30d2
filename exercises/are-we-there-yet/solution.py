def when_to_stop(losses, tolerance):
    """The step at which to stop, and the reason."""
    for step in range(1, len(losses)):
        fall = losses[step - 1] - losses[step]
        if fall < 0:
            return step, "diverged"
        if fall < tolerance:
            return step, "converged"
    return len(losses) - 1, "still falling"
