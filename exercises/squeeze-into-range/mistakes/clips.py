"""You hold the results between low and high. That hides how far outside the training range a new
value lies, so let it go beyond them.
"""


def share(x, least, most):
    return min(max((x - least) / (most - least), 0), 1) if most > least else 0
