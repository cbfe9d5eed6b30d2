"""Your means are right, but the last run is missing. Remember that `range` stops just before the
number that you give it."""

all_means = moving_means


def moving_means(visitors, width):
    return all_means(visitors, width)[:-1]
