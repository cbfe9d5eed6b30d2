import math
from fractions import Fraction as F


def gram(X, Z, kernel, gamma, degree, coef0):
    def one(x, z):
        inner = F(gamma) * sum(F(a) * F(b) for a, b in zip(x, z)) + F(coef0)
        match kernel:
            case "poly":
                return inner**degree
            case "sigmoid":
                return math.tanh(inner)
        return math.prod(math.exp(-gamma * (a - b) ** 2) for a, b in zip(x, z))

    return tuple(tuple(one(x, z) for z in Z) for x in X)
