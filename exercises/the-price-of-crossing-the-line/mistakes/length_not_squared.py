"""Your first term is half the length of w. It should be half the squared length, so there is no
square root to take.
"""


def soft_margin_loss(w, b, X, y, C):
    return dot(w, w) ** 0.5 / 2 + C * sum(slack(w, b, x, label) for x, label in zip(X, y))
