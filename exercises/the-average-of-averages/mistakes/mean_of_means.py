"""You take the plain mean of the means, so a small class counts as much as a large one. Work out
how many marks each class scored in all."""


def overall_mean(means, sizes):
    return sum(means) / len(means)
