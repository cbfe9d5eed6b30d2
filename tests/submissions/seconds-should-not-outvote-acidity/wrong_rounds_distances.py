import math
import statistics


def near(q, X, y, k):
    return sorted(
        ((round(math.dist(q, x), 2), label) for x, label in zip(X, y)), key=lambda p: p[0]
    )[:k]


def vote(q, X, y, k):
    n = near(q, X, y, k)
    ls = [label for _, label in n]
    return max(ls, key=ls.count)


def classify_brew(brew, brews, labels, k):
    S = [(statistics.fmean(c), statistics.pstdev(c)) for c in zip(*brews)]

    def z(r):
        return [(v - m) / s for v, (m, s) in zip(r, S) if s]

    return vote(z(brew), [z(r) for r in brews], labels, k)
