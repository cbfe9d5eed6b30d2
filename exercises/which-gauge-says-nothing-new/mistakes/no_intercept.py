"""You predict each gauge with no intercept. Put a 1 at the front of every row."""


def residuals(X, y):
    return y - np.array(X) @ np.linalg.lstsq(X, y)[0]
