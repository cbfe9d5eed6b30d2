def dot(u, v):
    """The sum of the products, item by item."""
    return sum(a * b for a, b in zip(u, v))


def normal_equations(X, y):
    """XᵀX and Xᵀy, once X has been given a first column of ones."""
    columns = [[1] * len(X), *zip(*X)]
    return [[dot(u, v) for v in columns] for u in columns], [dot(u, y) for u in columns]


def solve(A, b):
    """The w for which A w = b. Normal equations can be eliminated in order, with no swaps."""
    rows = [[*row, value] for row, value in zip(A, b)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        rows = [[value - row[i] * p for value, p in zip(row, pivot)] for row in rows]
        rows[i] = pivot
    return [row[-1] for row in rows]


def fit_ridge(X, y, alpha):
    """The weights with the least RSS plus penalty, with the intercept first."""
    A, b = normal_equations(X, y)
    for i in range(1, len(A)):  # Place 0 is the intercept's, which goes free.
        A[i][i] += alpha
    return solve(A, b)
