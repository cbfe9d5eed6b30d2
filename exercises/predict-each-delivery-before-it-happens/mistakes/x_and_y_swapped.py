"""Your line predicts kilometres from minutes. The distance is the feature, x, and the time is the
label, y."""


class DeliveryModel(DeliveryModel):
    def predict(self, km):
        if len(set(self.km)) < 2:
            return super().predict(km)
        line = linear_regression(self.minutes, self.km)
        return line.intercept + line.slope * km
