"""You return 2/‖w‖ and never look at the points. That is the street's width only when w and b have
been scaled so that the nearest points score exactly 1 and −1. These have not, so measure each
point's distance.
"""


def margin(w, b, X, y):
    return 2 / math.hypot(*w)
