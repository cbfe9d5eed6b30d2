import copy
from statistics import mean, pstdev


class Scaler:
    rows = None

    def fit(self, X):
        self.rows = copy.deepcopy(X)
        return self

    def transform(self, X):
        if self.rows is None:
            raise RuntimeError
        X = copy.deepcopy(X)
        for j, column in enumerate(zip(*self.rows)):
            for row in X:
                row[j] = (
                    0 if min(column) == max(column) else (row[j] - mean(column)) / pstdev(column)
                )
        return X
