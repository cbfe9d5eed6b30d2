def dot(u, v):
    """The sum of the products, item by item."""
    return sum(a * b for a, b in zip(u, v))


def normal_equations(X, y):
    """XᵀX and Xᵀy, once X has a first column of ones."""
    columns = [[1] * len(X), *zip(*X)]
    A = [[dot(u, v) for v in columns] for u in columns]
    return A, [dot(u, y) for u in columns]


def solve(A, b):
    """The w for which A w = b. Normal equations need no swaps."""
    rows = [[*row, value] for row, value in zip(A, b)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        for j, row in enumerate(rows):
            rows[j] = [a - row[i] * p for a, p in zip(row, pivot)]
        rows[i] = pivot
    return [row[-1] for row in rows]


def fit_ridge(X, y, alpha):
    """The weights of least RSS plus penalty, intercept first."""
    A, b = normal_equations(X, y)
    for i in range(1, len(A)):  # The intercept, at 0, goes free.
        A[i][i] += alpha
    return solve(A, b)
