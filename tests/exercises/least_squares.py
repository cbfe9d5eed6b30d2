"""A regression by SciPy, to compare Statistics 6 with."""

from types import SimpleNamespace

import numpy as np
from scipy import linalg, stats


def least_squares(y, *features):
    """Fits y to an intercept and the features."""
    y = np.asarray(y, float)
    X = np.column_stack([np.ones(len(y)), *features]).astype(float)
    b, rss, *_ = linalg.lstsq(X, y)
    unscaled, noise = linalg.inv(X.T @ X), np.sqrt(rss / (len(y) - len(b)))
    return SimpleNamespace(
        X=X,
        b=b,
        residuals=y - X @ b,
        noise=noise,
        unscaled_covariance=unscaled,
        errors=noise * np.sqrt(np.diag(unscaled)),
        r_squared=stats.pearsonr(X @ b, y).statistic ** 2,
    )
