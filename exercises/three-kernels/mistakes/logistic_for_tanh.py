"""Your sigmoid kernel is the logistic function, which runs from 0 to 1. That is often called the
sigmoid too, but this kernel is tanh, which runs from −1 to 1.
"""


def sigmoid(x, z, gamma, coef0):
    return 1 / (1 + math.exp(-(gamma * dot(x, z) + coef0)))
