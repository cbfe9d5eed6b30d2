from itertools import pairwise

from neighbours import (
    MAJORITIES,
    REPEATS,
    TIES,
    cloud,
    decoy_poll,
    is_clear,
    poll,
    ranked,
    winner,
)

from grader import check

APPLES = ["bramley", "cox", "discovery", "empire", "fuji", "gala", "jazz", "pippin", "russet"]


def orchard(rng):
    """A data set, and the number of validation rows that every k gets right."""
    n, m, features = rng.size(8, 14), rng.size(4, 8), rng.size(2, 3)
    while True:
        X, y = cloud(rng, n + m, features, rng.sample(APPLES, 3))
        if all(is_clear(x, X[:n], n) for x in X[n:]):
            polls = [(ranked(x, X[:n], y[:n]), label) for x, label in zip(X[n:], y[n:])]
            ks = range(1, n + 1)
            hits = {k: sum(winner(voters[:k]) == label for voters, label in polls) for k in ks}
            return (X[:n], y[:n], X[n:], y[n:]), hits


def worse_than(k, hits):
    return [other for other in hits if hits[other] < hits[k]]


def beaten(query, X, y, k):
    """Arguments whose answer is k only if the query's vote comes out right."""
    voters = ranked(query, X, y)
    label = winner(voters[:k])
    losers = [j for j in range(1, len(X) + 1) if winner(voters[:j]) != label]
    return X, y, [query], [label], [*losers[-1:], k, *losers[:1]]


@check("Picks the candidate with the best validation accuracy", cases=8, weight=2)
def best(code, rng):
    while True:
        data, hits = orchard(rng)
        # Odd and even answers take turns.
        for k in range(3 + rng.case % 2, len(hits), 2):
            worse = worse_than(k, hits)
            dips = any(hits[a] > hits[b] for a, b in pairwise(worse) if b < k)
            outdone = any(hits[other] >= hits[k] for other in range(1, k))
            # Either accuracy dips before it peaks, or a k that is not on offer would win.
            if worse and worse[0] < k < worse[-1] and (outdone, dips)[rng.case % 8 > 5]:
                return code.best_k(*data, rng.sample([k, *worse], len(worse) + 1))


@check("Of equally good candidates, picks the smallest", cases=8)
def equal(code, rng):
    while True:
        data, hits = orchard(rng)
        k = rng.choice(list(hits))
        smallest, *others = (other for other in hits if hits[other] == hits[k])
        if len(others) > 1 and (smallest == 1) == (rng.case % 4 == 3):
            if rng.case % 4 == 2:  # Every candidate scores 0.
                return code.best_k(
                    *data[:3], ["crab"] * len(data[3]), [others[0], smallest, 99, others[-1]]
                )
            candidates = [others[0], smallest, *worse_than(k, hits)[:2], others[-1]]
            return code.best_k(*data, candidates)


@check("Skips candidates above the number of training rows", cases=6)
def too_many(code, rng):
    while True:
        data, hits = orchard(rng)
        n = len(hits)
        # A vote of all n rows would win, whether it is allowed or not.
        if len(worse := worse_than(n, hits)) > 1:
            offered = [[n + 1, *worse], [n + 5, *worse, n], [worse[-1], n + 1, 3 * n]]
            return code.best_k(*data, offered[rng.case % 3])


@check("Votes follow the rules for distance, ties and repeated rows", cases=27)
def votes(code, rng):
    if rng.case % 27 < 21:
        return code.best_k(*beaten(*poll(rng, TIES[1:] + REPEATS[:3] + MAJORITIES[4:5], APPLES)))
    # Any other distance finds a decoy first, and so gets the query right too soon.
    query, X, y, _ = decoy_poll(rng, APPLES)
    nearest, *_, decoy = ranked(query, X, y)
    y = [label if label == nearest else decoy for label in y]
    return code.best_k(X, y, [query], [decoy], [4, 1])


@check("One more right answer among hundreds is enough to win", cases=3)
def narrow(code, rng):
    query, X, y, k = poll(rng, MAJORITIES[:3], APPLES)
    voters = ranked(query, X, y)
    # 40.4% against 40%, which rounding would call equal.
    y_val = [voters[0]] * 50 + ["crab"] * 49 + [winner(voters[:k])] * 101 + [voters[0]] * 50
    return code.best_k(X, y, [query] * 250, y_val, [1, k])
