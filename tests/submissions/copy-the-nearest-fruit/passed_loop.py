def nearest_label(query, X, y):
    best = None
    for row, label in zip(X, y):
        squared = sum((a - b) ** 2 for a, b in zip(query, row))
        if best is None or squared < best:
            best, answer = squared, label
    return answer
