import numpy as np


class Scaler:
    stats = {}

    def __init__(self):
        self.fitted = False

    def fit(self, X):
        self.stats.update(mean=np.mean(X, 0), sd=np.where(np.ptp(X, 0), np.std(X, 0), np.inf))
        self.fitted = True
        return self

    def transform(self, X):
        if not self.fitted:
            raise RuntimeError
        return (np.resize(X, (len(X), len(self.stats["sd"]))) - self.stats["mean"]) / self.stats[
            "sd"
        ]
