"""You add up the squared misses, but never take their mean. A sum grows with every test day, even
for a good model. Share it among the test days."""


def mse(line, xs, ys):
    intercept, slope = line
    return sum((intercept + slope * x - y) ** 2 for x, y in zip(xs, ys))
