"""Your transform writes the z-scores into the caller's rows, and their measurements are lost.
Copying X with list(X) or X[:] does not help, since the copy holds the same rows. Build new rows.
"""


def transform(self, X):
    if self.stats is None:
        raise RuntimeError
    for row in X:
        row[:] = [z_score(x, *stats) for x, stats in zip(row, self.stats)]
    return X


Scaler.transform = transform
