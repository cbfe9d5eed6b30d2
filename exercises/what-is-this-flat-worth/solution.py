def dot(u, v):
    """The sum of the products, item by item."""
    return sum(a * b for a, b in zip(u, v))


def solve(A, b):
    """The w for which A w = b. Normal equations need no swaps."""
    rows = [[*row, value] for row, value in zip(A, b)]
    for i in range(len(rows)):
        pivot = [value / rows[i][i] for value in rows[i]]
        for j, row in enumerate(rows):
            rows[j] = [a - row[i] * p for a, p in zip(row, pivot)]
        rows[i] = pivot
    return [row[-1] for row in rows]


def least_squares(columns, y):
    """The weight for each column, from the normal equations."""
    A = [[dot(u, v) for v in columns] for u in columns]
    return solve(A, [dot(u, y) for u in columns])


def fit_linear(X, y):
    """The least-squares weights, with the intercept first."""
    ones = [1] * len(X)
    return least_squares([ones, *zip(*X)], y)
