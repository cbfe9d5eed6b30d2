"""You divide by the variance. A z-score divides by its square root, the standard deviation."""


def z_score(value, values):
    return (value - fmean(values)) / pstdev(values) ** 2
