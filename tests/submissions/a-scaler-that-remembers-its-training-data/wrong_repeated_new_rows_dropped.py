from statistics import fmean, pstdev


class Scaler:
    stats = None

    def fit(self, X):
        self.stats = [(fmean(column), pstdev(column)) for column in zip(*X)]
        return self

    def transform(self, X):
        if self.stats is None:
            raise RuntimeError
        rows = dict.fromkeys(map(tuple, X))
        return [[(x - m) / s if s else 0.0 for x, (m, s) in zip(row, self.stats)] for row in rows]
