def soft_margin_loss(w, b, X, y, C):
    slacks = [max(0, 1 - t * (sum(p * q for p, q in zip(w, x)) + b)) for x, t in zip(X, y)]
    return sum(a * a for a in [*w, b]) / 2 + C * sum(slacks)
