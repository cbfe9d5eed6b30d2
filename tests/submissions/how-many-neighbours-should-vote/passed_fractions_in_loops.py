from fractions import Fraction


def predict(x, X, y, k):
    squares = [sum((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(x, row)) for row in X]
    voters = [label for _, label in sorted(zip(squares, y))[:k]]
    return max(voters, key=voters.count)


def best_k(X_train, y_train, X_val, y_val, candidates):
    best = None
    for k in candidates:
        if k <= len(y_train):
            misses = sum(predict(x, X_train, y_train, k) != y for x, y in zip(X_val, y_val))
            print(k, misses)
            best = min(best or (misses, k), (misses, k))
    return best[1]
