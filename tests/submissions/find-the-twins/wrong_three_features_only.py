import math


def closest_pair(X):
    best, pair = math.inf, None
    for i in range(len(X)):
        for j in range(i + 1, len(X)):
            d = math.dist(X[i][:3], X[j][:3])
            if d < best:
                best, pair = d, (i, j)
    return pair
