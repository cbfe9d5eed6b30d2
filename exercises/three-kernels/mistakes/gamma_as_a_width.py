"""Your RBF kernel takes gamma for a width, σ, and divides by 2σ². Gamma is the opposite of a width:
it multiplies the squared distance.
"""


def rbf(x, z, gamma):
    return math.exp(-(math.dist(x, z) ** 2) / (2 * gamma**2))
