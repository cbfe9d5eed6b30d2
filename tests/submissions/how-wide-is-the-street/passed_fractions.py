from fractions import Fraction
from math import sqrt


def margin(w, b, X, y):
    scores = [Fraction(b) + sum(Fraction(p) * Fraction(q) for p, q in zip(w, x)) for x in X]
    return sorted(s * t for s, t in zip(scores, y))[0] / Fraction(sqrt(sum(p * p for p in w)))
