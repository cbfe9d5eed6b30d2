import numpy as np


class NotFitted(RuntimeError):
    pass


class Scaler:
    def fit(self, X):
        self.mean_, self.sd_ = np.mean(X, axis=0), np.std(X, axis=0)
        return self

    def transform(self, X):
        if not hasattr(self, "mean_"):
            raise NotFitted
        centred = np.asarray(X) - self.mean_
        return np.divide(centred, self.sd_, out=np.zeros_like(centred), where=self.sd_ > 1e-12)
