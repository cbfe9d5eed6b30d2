"""You skip pairs whose measurements are equal, or whose distance is 0. Two different pears can be
identical, and they are the best twins of all. Compare positions to tell whether it is one pear."""


def closest_pair(X):
    pairs = [(i, j) for i, j in combinations(range(len(X)), 2) if X[i] != X[j]]
    return min(pairs, key=lambda pair: math.dist(X[pair[0]], X[pair[1]]))
