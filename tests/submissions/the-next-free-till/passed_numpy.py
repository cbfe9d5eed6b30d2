import numpy as np


def leaving_times(minutes, tills):
    clocks = np.zeros(tills)
    out = []
    for m in minutes:
        till = clocks.argmin()
        clocks[till] += m
        out.append(clocks[till])
    return out
