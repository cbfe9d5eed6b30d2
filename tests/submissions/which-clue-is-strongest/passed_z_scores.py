import numpy as np


def z(values):
    return (np.array(values) - np.mean(values)) / np.std(values)


def strongest_clue(clues, prices):
    rs = [(name, np.mean(z(values) * z(prices))) for name, values in clues.items()]
    return sorted(rs, key=lambda pair: pair[1] ** 2)[-1]
