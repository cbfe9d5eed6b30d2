"""Your weights are 1 / distance². Perhaps you left out the square root: that finds the same
neighbours, but gives the nearest too loud a voice.
"""


def weight(distance):
    return 1 / distance**2 if distance > 0 else math.inf
