from statistics import fmean


def fit_ridge(X, y, alpha):
    means = [fmean(column) for column in zip(*X)]
    columns = [[v - mean for v in column] for mean, column in zip(means, zip(*X))]
    residuals = [label - fmean(y) for label in y]
    w, moved = [0.0] * len(columns), 1
    while moved > 1e-12:
        moved = 0
        for j, column in enumerate(columns):
            pull = sum(v * r for v, r in zip(column, residuals)) - alpha * w[j]
            step = pull / (sum(v * v for v in column) + alpha)
            residuals = [r - step * v for v, r in zip(column, residuals)]
            w[j] += step
            moved = max(moved, abs(step))
    return [fmean(y) - sum(a * m for a, m in zip(w, means)), *w]
