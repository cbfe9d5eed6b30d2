from statistics import fmean, pstdev


def statistics_of(X):
    """The mean and population deviation of each feature."""
    return [(fmean(column), pstdev(column)) for column in zip(*X)]


def z_score(x, mean, deviation):
    """Deviations above the mean, or 0.0 for a constant feature."""
    return (x - mean) / deviation if deviation else 0.0


def z_scores(row, stats):
    """Each value of a row, scaled by its own feature's statistics."""
    return [z_score(x, *each) for x, each in zip(row, stats)]


class Scaler:
    """Makes z-scores, by the statistics of its training rows."""

    def __init__(self):
        self.stats = None

    def fit(self, X):
        """Learns the means and deviations, and returns self."""
        self.stats = statistics_of(X)
        return self

    def transform(self, X):
        """The rows as z-scores."""
        if self.stats is None:
            raise RuntimeError("call fit before transform")
        return [z_scores(row, self.stats) for row in X]
