from copy import copy

import numpy as np


class Scaler:
    scale = None

    def fit(self, X):
        mean, sd = np.mean(X, 0), np.std(X, 0)
        self.scale = lambda rows: (rows - mean) / np.where(sd, sd, np.inf)
        return copy(self)

    def transform(self, X):
        if not self.scale:
            raise RuntimeError
        return self.scale(X)
