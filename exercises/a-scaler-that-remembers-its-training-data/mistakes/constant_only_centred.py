"""For a constant feature you still subtract the mean, as if the deviation were 1. That gives 0.0
for the training rows, but not for a new row with another value there. It should be 0.0 always.
"""


def z_score(x, mean, deviation):
    return (x - mean) / (deviation or 1)
