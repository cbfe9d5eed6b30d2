"""You add coef0 first, so gamma multiplies that as well. Gamma should multiply only the dot
product, with coef0 added afterwards.
"""


def poly(x, z, gamma, degree, coef0):
    return (gamma * (dot(x, z) + coef0)) ** degree


def sigmoid(x, z, gamma, coef0):
    return math.tanh(gamma * (dot(x, z) + coef0))
