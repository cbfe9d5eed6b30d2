from statistics import fmean, pstdev


class Scaler:
    columns = ()

    def fit(self, X):
        X.sort()
        self.columns = list(zip(*X))
        return self

    def transform(self, X):
        if not self.columns:
            raise RuntimeError
        return [
            [pstdev(c) and (x - fmean(c)) / pstdev(c) for x, c in zip(row, self.columns)]
            for row in X
        ]
