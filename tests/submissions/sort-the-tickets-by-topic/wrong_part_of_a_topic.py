import math
import re
from collections import Counter


def words(t):
    return re.findall("[a-z]+", t.lower())


def sort_tickets(tickets, texts):
    P = Counter(label for t, label in tickets)
    C = {
        topic: Counter(w for t, label in tickets if topic in label for w in words(t)) for topic in P
    }
    V = set().union(*C.values())

    def score(x, c):
        N = C[c].total()
        return math.log(P[c]) + sum(
            math.log((C[c][w] + 1) / (N + len(V))) for w in words(x) if w in V
        )

    return [max(P, key=lambda c: score(x, c)) for x in texts]
