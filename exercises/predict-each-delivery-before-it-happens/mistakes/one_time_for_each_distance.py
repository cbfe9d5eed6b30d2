"""You keep only the latest time for each distance, as a dictionary keyed by distance would. Two
deliveries of the same length are two pieces of evidence, so keep both."""


class DeliveryModel(DeliveryModel):
    def update(self, km, minutes):
        latest = dict(zip(self.km, self.minutes)) | {km: minutes}
        self.km, self.minutes = list(latest), list(latest.values())
