"""Your fines are right, but the weights cost twice what they should. Halve the first term."""


def soft_margin_loss(w, b, X, y, C):
    return dot(w, w) + C * sum(slack(w, b, x, label) for x, label in zip(X, y))
