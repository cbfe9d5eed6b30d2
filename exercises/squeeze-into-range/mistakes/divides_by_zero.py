"""A constant feature has a range of 0, and you divide by it. Look for that case first, and give
low.
"""


def share(x, least, most):
    return (x - least) / (most - least)
