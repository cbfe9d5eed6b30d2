"""Your answer is twice too large. Some books do measure from kerb to kerb, but this exercise asks
for the distance from the boundary to one point.
"""


def margin(w, b, X, y):
    return 2 * min(label * score(w, b, x) for x, label in zip(X, y)) / math.hypot(*w)
