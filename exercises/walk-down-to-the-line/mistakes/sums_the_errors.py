"""Your steps are n times too long, because you add up over the examples and never divide by how
many there are."""

right_descent = descend


def descend(xs, ys, rate, steps):
    return right_descent(xs, ys, rate * len(xs), steps)
