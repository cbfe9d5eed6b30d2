from math import dist


def weighted_vote(query, X, y, k):
    voters = sorted((dist(query, x), label) for x, label in zip(X, y))[:k]
    if voters[0][0] == 0:
        return voters[0][1]
    return max(y, key=lambda name: sum(1 / (1 + d) for d, label in voters if label == name))
