"""You fit a line as soon as there are two deliveries. If both went the same distance, the variance
is 0 and there is no slope to find. Count the different distances, not the deliveries."""


class DeliveryModel(DeliveryModel):
    def predict(self, km):
        if len(self.km) < 2:
            return self.minutes[0] if self.minutes else 0.0
        x_mean, y_mean = fmean(self.km), fmean(self.minutes)
        covariance = fmean((x - x_mean) * (y - y_mean) for x, y in zip(self.km, self.minutes))
        return y_mean + covariance / fmean((x - x_mean) ** 2 for x in self.km) * (km - x_mean)
