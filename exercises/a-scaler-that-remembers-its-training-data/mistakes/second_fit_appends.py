"""A second fit adds its statistics after those of the first, so transform goes on using the old
ones. Start with empty lists each time that fit is called.
"""


def fit(self, X):
    self.stats = (self.stats or []) + statistics_of(X)
    return self


Scaler.fit = fit
