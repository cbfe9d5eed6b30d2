"""You treat a constant feature as if its range were 1. That gives low for the training value, but
not for a new row with another value there. It should be low always.
"""


def share(x, least, most):
    return (x - least) / (most - least or 1)
