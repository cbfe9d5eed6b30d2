from dataclasses import dataclass


@dataclass
class Boundary:
    normal: list
    offset: float

    def distance(self, x):
        return sum(self.normal[i] * x[i] for i in range(len(x))) + self.offset


def margin(w, b, X, y):
    length = sum(a**2 for a in w) ** 0.5
    boundary = Boundary([a / length for a in w], b / length)
    smallest = float("inf")
    for i in range(len(X)):
        distance = boundary.distance(X[i]) if y[i] == 1 else -boundary.distance(X[i])
        print(i, distance)
        if distance < smallest:
            smallest = distance
    return smallest
