"""You scale each feature by its range, from minimum to maximum. That is a real method, but it finds
different neighbours. This exercise asks for z-scores, which divide by the standard deviation.
"""


def statistics_of(rows):
    return [(min(column), max(column) - min(column)) for column in zip(*rows)]
