"""Your last number is the chance that she passes, which is the power. A type II error is a miss, so
take that away from 1."""

with_misses = tasting_trial


def tasting_trial(cups, skill, alpha):
    mark, type_1, type_2 = with_misses(cups, skill, alpha)
    return mark, type_1, 1 - type_2
