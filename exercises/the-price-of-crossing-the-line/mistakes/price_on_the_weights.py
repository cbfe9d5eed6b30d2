"""You multiply the weights' term by C, as ridge does with λ. An SVM has it the other way round: C
is the price of slack.
"""


def soft_margin_loss(w, b, X, y, C):
    return C * dot(w, w) / 2 + sum(slack(w, b, x, label) for x, label in zip(X, y))
