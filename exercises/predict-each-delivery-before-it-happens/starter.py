class DeliveryModel:
    """Predicts a delivery's minutes from the deliveries so far."""

    def __init__(self):
        """Starts with no deliveries."""
        # Your code here.

    def predict(self, km):
        """The minutes that a delivery of this length should take."""
        # Your code here.

    def update(self, km, minutes):
        """Learns from a finished delivery."""
        # Your code here.
