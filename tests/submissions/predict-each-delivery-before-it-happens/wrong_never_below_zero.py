class DeliveryModel:
    def __init__(self):
        self.seen = []

    def update(self, km, minutes):
        self.seen.append((km, minutes))

    def predict(self, km):
        seen = self.seen
        if not seen:
            return 0.0
        mx = sum(x for x, _ in seen) / len(seen)
        my = sum(y for _, y in seen) / len(seen)
        spread = sum((x - mx) ** 2 for x, _ in seen)
        if spread == 0:
            return my
        return max(0, my + (km - mx) * sum((x - mx) * (y - my) for x, y in seen) / spread)
