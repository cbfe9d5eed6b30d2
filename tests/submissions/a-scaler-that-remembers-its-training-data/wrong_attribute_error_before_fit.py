import numpy as np


class Scaler:
    def fit(self, X):
        self.X = np.array(X)
        return self

    def transform(self, X):
        return np.nan_to_num((X - self.X.mean(0)) / self.X.std(0), posinf=0, neginf=0)
