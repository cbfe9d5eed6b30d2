from fractions import Fraction


def determinant(M):
    if len(M) == 1:
        return M[0][0]
    rest = [[a - row[0] * b / M[0][0] for a, b in zip(row[1:], M[0][1:])] for row in M[1:]]
    return M[0][0] * determinant(rest)


def fit_linear(X, y):
    columns = list(zip(*[[Fraction(v) for v in (1, *row)] for row in X]))
    A = [[sum(p * q for p, q in zip(u, v)) for v in columns] for u in columns]
    b = [sum(p * Fraction(q) for p, q in zip(u, y)) for u in columns]
    weights = []
    for i in range(len(A)):
        # With unknown i last, only the final pivot can be zero.
        order = [j for j in range(len(A)) if j != i] + [i]
        swapped = [[b[r] if c == i else A[r][c] for c in order] for r in order]
        weights.append(determinant(swapped) / determinant(A))
    return weights
