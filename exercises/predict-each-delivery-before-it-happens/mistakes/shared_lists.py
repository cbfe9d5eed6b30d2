"""Your models all share one record of deliveries, so a new model starts with what the others
learnt. That happens to a list made in the class body, at the top level or as a default argument.
Make each model its own in `__init__`."""


class DeliveryModel(DeliveryModel):
    def __init__(self, km=[], minutes=[]):  # noqa: B006
        self.km, self.minutes = km, minutes
