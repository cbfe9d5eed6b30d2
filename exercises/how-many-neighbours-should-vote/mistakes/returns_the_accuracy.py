"""You return the best accuracy, when the question is which k reached it. It is the difference
between max and argmax.
"""


def best_k(X_train, y_train, X_val, y_val, candidates):
    ks = usable(candidates, len(X_train))
    return max(hits(X_train, y_train, X_val, y_val, k) for k in ks) / len(X_val)
