import numpy as np


def design(logbook, features, outcome):
    table = np.array([[1, *map(e.get, features), e[outcome]] for e in logbook], dtype=float)
    table = table[~np.isnan(table).any(axis=1)]
    return table[:, :-1], table[:, -1]
