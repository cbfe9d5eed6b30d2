from collections import Counter
from itertools import product
from statistics import median


def every_sample(rents, n):
    """All the equally likely results of n independent picks."""
    return product(rents, repeat=n)


def median_chances(rents, n):
    """The probability of each value of the sample's median."""
    counts = Counter(map(median, every_sample(rents, n)))
    return {rent: k / counts.total() for rent, k in counts.items()}
