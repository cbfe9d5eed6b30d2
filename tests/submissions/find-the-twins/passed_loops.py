def closest_pair(X):
    best = float("inf")
    for j in range(len(X)):
        for i in range(j):
            squared = sum((a - b) ** 2 for a, b in zip(X[i], X[j]))
            if squared < best:
                best, pair = squared, [i, j]
    return pair
