"""You square R², which is already a square. The factor is 1 / (1 − R²)."""

right_r_squared = r_squared


def r_squared(X, y):
    return right_r_squared(X, y) ** 2
