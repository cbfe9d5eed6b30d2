def dot(u, v):
    """The sum of the products, item by item."""
    return sum(a * b for a, b in zip(u, v))


def slack(w, b, x, label):
    """How far an example's score falls short of its own kerb."""
    return max(0, 1 - label * (dot(w, x) + b))


def soft_margin_loss(w, b, X, y, C):
    """Half the squared length of w, plus C times the total slack."""
    slacks = [slack(w, b, x, label) for x, label in zip(X, y)]
    return dot(w, w) / 2 + C * sum(slacks)
