"""You divide by the square root of the number of fits. The spread of the fits is already the
standard error. More bootstrap samples add no data, so they cannot shrink it."""

right_effect = effect_of


def effect_of(fits, change):
    mean, spread = right_effect(fits, change)
    return mean, spread / len(fits) ** 0.5
