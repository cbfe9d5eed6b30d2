def weighted_vote(query, X, y, k):
    if query in X:
        return y[X.index(query)]
    squares = [sum((a - b) ** 2 for a, b in zip(query, x)) for x in X]
    voters = sorted(zip(squares, y))[:k]
    return max(set(y), key=lambda name: sum(s**-0.5 for s, label in voters if label == name))
