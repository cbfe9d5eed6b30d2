def typical(X, y, label):
    rows = [r for r, k in zip(X, y) if label in k]
    return [sum(c) / len(c) for c in zip(*rows)]
