import numpy as np


class DeliveryModel:
    def __init__(self):
        self.rows = np.empty((0, 2))

    def update(self, km, minutes):
        self.rows = np.vstack([self.rows, [km, minutes]])
        return self.rows

    def predict(self, km):
        x, y = self.rows.T
        if x.size == 0:
            return 0.0
        return y.mean() if x.std() == 0 else np.poly1d(np.polyfit(x, y, 1))(km)
