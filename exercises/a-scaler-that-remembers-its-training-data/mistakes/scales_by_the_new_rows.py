"""Your transform works out means and deviations from the rows it is given, so the same row gets
different z-scores in different company. Use only the figures that fit stored.
"""


def transform(self, X):
    if self.stats is None:
        raise RuntimeError
    return [[z_score(x, *stats) for x, stats in zip(row, statistics_of(X))] for row in X]


Scaler.transform = transform
