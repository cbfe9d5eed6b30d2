def when_to_stop(losses, tolerance):
    for i in range(1, len(losses)):
        fall = losses[i - 1] - losses[i]
        if fall < -0.001:
            return i, "diverged"
        if fall < tolerance:
            return i, "converged"
    return len(losses) - 1, "still falling"
