"""You use one minimum and one maximum for the whole table, so a feature with small numbers is
squashed into a corner. Each column needs its own.
"""


def ranges_of(X):
    values = [x for row in X for x in row]
    return [(min(values), max(values))] * len(X[0])
