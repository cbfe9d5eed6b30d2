"""A constant feature has a deviation of 0, and you divide by it. Look for that case first, and give
0.0.
"""


def z_score(x, mean, deviation):
    return (x - mean) / deviation
