"""You return the smallest score, which is not yet a distance. Multiply w and b by ten, and it grows
while the boundary stays put. Divide by the length of w.
"""


def margin(w, b, X, y):
    return min(label * score(w, b, x) for x, label in zip(X, y))
