import numpy as np


def soft_margin_loss(w, b, X, y, C):
    slacks = np.clip(1 - np.array(y) * (np.dot(X, w) + b), 0, None)
    return 0.5 * np.linalg.norm(w) ** 2 + C * slacks.sum()
