class Scaler:
    """Makes z-scores, by the statistics of its training rows."""

    def fit(self, X):
        """Learns the means and deviations, and returns self."""
        # Your code here.

    def transform(self, X):
        """The rows as z-scores."""
        # Your code here.
