"""Your slack goes negative for rows that are safely behind their kerb, so they pay off the fines of
the others. No row's slack can be less than 0.
"""


def slack(w, b, x, label):
    return 1 - label * (dot(w, x) + b)
