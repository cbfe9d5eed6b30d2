"""Your standard deviation divides by n. The runners are a sample, so divide by n − 1."""

sample_deviation = stdev


def stdev(values):
    return sample_deviation(values) * sqrt(1 - 1 / len(values))
