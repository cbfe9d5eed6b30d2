"""You fit the line once, as soon as you can, and never again. Every later delivery should move it
too."""


class DeliveryModel(DeliveryModel):
    def update(self, km, minutes):
        if len(set(self.km)) < 2:
            super().update(km, minutes)
