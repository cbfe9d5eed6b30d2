"""You count b as part of the length of w. It only slides the boundary along, so it belongs in the
score, but not in the length.
"""


def margin(w, b, X, y):
    return min(label * score(w, b, x) for x, label in zip(X, y)) / math.hypot(*w, b)
