"""You leave out every fruit with the same features, or at distance 0. A different fruit with
identical features is the nearest of all. Leave out only the one at the same position."""


def nearest_other(i, X):
    others = [j for j in range(len(X)) if X[j] != X[i]]
    return min(others, key=lambda j: math.dist(X[i], X[j]), default=i)
