"""You find each coefficient's spread alone, and combine them as if they were independent. They are
not: when one is too high, another is too low. Find each fit's difference first."""

import math

right_effect = effect_of


def effect_of(fits, change):
    _, *columns = zip(*fits)
    spreads = [step * stdev(column) for step, column in zip(change, columns)]
    return right_effect(fits, change)[0], math.hypot(*spreads)
