"""Your polynomial kernel leaves out gamma. Many books do, but in scikit-learn it multiplies the dot
product.
"""


def poly(x, z, gamma, degree, coef0):
    return (dot(x, z) + coef0) ** degree
