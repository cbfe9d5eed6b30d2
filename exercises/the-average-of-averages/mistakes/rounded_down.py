"""Your answer is rounded down to a whole number, as it is when you divide with `//`."""

exact_mean = overall_mean


def overall_mean(means, sizes):
    return exact_mean(means, sizes) // 1
