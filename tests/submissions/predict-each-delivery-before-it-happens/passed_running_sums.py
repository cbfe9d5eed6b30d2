from dataclasses import dataclass


@dataclass
class DeliveryModel:
    n: int = 0
    x: float = 0
    y: float = 0
    xx: float = 0
    xy: float = 0

    def update(self, km, minutes):
        self.n += 1
        self.x += km
        self.y += minutes
        self.xx += km * km
        self.xy += km * minutes
        return self

    def predict(self, km):
        if self.n == 0:
            return 0
        bottom = self.n * self.xx - self.x**2
        slope = (self.n * self.xy - self.x * self.y) / bottom if bottom != 0 else 0
        return (self.y - slope * self.x) / self.n + slope * km
