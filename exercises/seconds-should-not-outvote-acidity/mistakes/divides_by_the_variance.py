"""You divide by the variance, which shrinks the features in large units too far and lets the small
ones take over. The standard deviation is the square root of the variance.
"""


def statistics_of(rows):
    return [(fmean(column), pstdev(column) ** 2) for column in zip(*rows)]
