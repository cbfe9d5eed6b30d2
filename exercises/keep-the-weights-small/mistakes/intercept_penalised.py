"""You penalise the intercept along with the other weights, as some textbooks do. That drags every
prediction towards 0. Leave the intercept's place on the diagonal as it is.
"""


def fit_ridge(X, y, alpha):
    A, b = normal_equations(X, y)
    for i in range(len(A)):
        A[i][i] += alpha
    return solve(A, b)
