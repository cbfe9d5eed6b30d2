from dataclasses import dataclass, field


@dataclass
class Scaler:
    columns: list = field(default_factory=list)

    def fit(self, X):
        self.columns.clear()
        for column in zip(*X):
            mean = sum(column) / len(X)
            self.columns.append((mean, (sum(x * x for x in column) / len(X) - mean**2) ** 0.5))
        print(self)
        return self

    def transform(self, X):
        if not self.columns:
            raise RuntimeError("not fitted")
        return [tuple(s and (x - m) / s for x, (m, s) in zip(row, self.columns)) for row in X]
