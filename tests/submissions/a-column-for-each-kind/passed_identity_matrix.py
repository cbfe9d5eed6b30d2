import numpy as np


def indicators(known, baseline, labels):
    kinds = sorted(set(known))
    rows = np.eye(len(kinds))[[kinds.index(label) for label in labels]]
    return np.delete(rows, kinds.index(baseline), axis=1)
