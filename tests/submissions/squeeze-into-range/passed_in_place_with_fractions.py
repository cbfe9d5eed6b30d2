from fractions import Fraction


def rescale(X_train, X_new, low, high):
    for j in range(len(X_train[0])):
        column = sorted(Fraction(row[j]) for row in X_train)
        for row in X_new:
            t = 0 if column[0] == column[-1] else (row[j] - column[0]) / (column[-1] - column[0])
            row[j] = (1 - t) * low + t * high
    return X_new
