class Scaler:
    """Turns rows into z-scores, by the statistics of the rows it was fitted to."""

    def fit(self, X):
        """Learns each feature's mean and deviation, and returns this scaler."""
        # Your code here.

    def transform(self, X):
        """The rows as z-scores."""
        # Your code here.
