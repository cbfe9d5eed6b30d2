"""Your distances are never negative, so a point on the wrong side looks as safe as any other.
Multiply each score by its label, and do not take the absolute value.
"""


def margin(w, b, X, y):
    return min(abs(score(w, b, x)) for x in X) / math.hypot(*w)
