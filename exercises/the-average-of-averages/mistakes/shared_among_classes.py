"""Your total is right, but you share it among the classes. Share it among the pupils."""


def overall_mean(means, sizes):
    return sum(mean * size for mean, size in zip(means, sizes)) / len(sizes)
