from statistics import fmean, pstdev


def statistics_of(X):
    """The mean and population deviation of each feature."""
    return [(fmean(column), pstdev(column)) for column in zip(*X)]


def z_score(x, mean, deviation):
    """How many deviations x lies above the mean, or 0.0 for a constant feature."""
    return (x - mean) / deviation if deviation else 0.0


class Scaler:
    """Turns rows into z-scores, by the statistics of the rows it was fitted to."""

    def __init__(self):
        self.stats = None

    def fit(self, X):
        """Learns each feature's mean and deviation, and returns this scaler."""
        self.stats = statistics_of(X)
        return self

    def transform(self, X):
        """The rows as z-scores."""
        if self.stats is None:
            raise RuntimeError("call fit before transform")
        return [[z_score(x, *stats) for x, stats in zip(row, self.stats)] for row in X]
