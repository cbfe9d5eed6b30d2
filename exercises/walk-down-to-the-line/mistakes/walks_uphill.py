"""You are walking uphill. The error is the prediction minus the label, and each step subtracts the
gradient. One of those two is the wrong way round."""

right_descent = descend


def descend(xs, ys, rate, steps):
    return right_descent(xs, ys, -rate, steps)
