from itertools import pairwise


def when_to_stop(losses, tolerance):
    step = 0
    for step, (old, new) in enumerate(pairwise(losses), 1):
        if new > old - tolerance:
            return [step, "diverged" if new > old else "converged"]
    return [step, "still falling"]
