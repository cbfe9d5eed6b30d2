from statistics import fmean, linear_regression


class DeliveryModel:
    """Predicts a delivery's minutes from the deliveries so far."""

    def __init__(self):
        """Starts with no deliveries."""
        self.km = []
        self.minutes = []

    def predict(self, km):
        """The minutes that a delivery of this length should take."""
        if not self.km:
            return 0.0
        if len(set(self.km)) == 1:
            return fmean(self.minutes)
        line = linear_regression(self.km, self.minutes)
        return line.intercept + line.slope * km

    def update(self, km, minutes):
        """Learns from a finished delivery."""
        self.km.append(km)
        self.minutes.append(minutes)
