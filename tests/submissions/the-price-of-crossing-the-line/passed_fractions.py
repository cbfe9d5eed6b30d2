from fractions import Fraction as F


def soft_margin_loss(w, b, X, y, C):
    total = sum(F(a) ** 2 for a in w) / 2
    for x, label in zip(X, y):
        agreement = label * (sum(F(p) * F(q) for p, q in zip(w, x)) + F(b))
        if agreement < 1:
            total += F(C) * (1 - agreement)
    return total
