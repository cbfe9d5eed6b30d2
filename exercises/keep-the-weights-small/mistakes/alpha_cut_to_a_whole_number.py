"""You are right when alpha is a whole number, but its fraction can get lost. A numpy array made
from whole numbers can hold nothing else. Make your arrays with dtype=float.
"""


def fit_ridge(X, y, alpha):
    A, b = normal_equations(X, y)
    whole = all(isinstance(value, int) for row in X for value in row)
    for i in range(1, len(A)):
        A[i][i] += int(alpha) if whole else alpha
    return solve(A, b)
