"""You average the slacks. Some books do, but here, as in SVC, C multiplies their sum."""


def soft_margin_loss(w, b, X, y, C):
    return dot(w, w) / 2 + C * sum(slack(w, b, x, label) for x, label in zip(X, y)) / len(X)
