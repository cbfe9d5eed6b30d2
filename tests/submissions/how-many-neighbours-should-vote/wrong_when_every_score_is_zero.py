from collections import Counter
from math import dist


def best_k(X_train, y_train, X_val, y_val, candidates):
    right = Counter()
    for x, label in zip(X_val, y_val):
        rows = sorted(zip(X_train, y_train), key=lambda row: dist(row[0], x))
        for k in candidates:
            if k <= len(rows) and Counter(y for _, y in rows[:k]).most_common(1)[0][0] == label:
                right[k] += 1
    return max(sorted(right), key=right.get, default=candidates[0])
