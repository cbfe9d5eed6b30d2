from fractions import Fraction
from statistics import pvariance


def classify_brew(brew, brews, labels, k):
    squares = [0] * len(brews)
    for x, column in zip(brew, zip(*brews)):
        if len(set(column)) > 1:
            variance = pvariance(map(Fraction, column))
            squares = [
                s + (Fraction(x) - Fraction(v)) ** 2 / variance for s, v in zip(squares, column)
            ]
    voters = [labels[i] for i in sorted(range(len(brews)), key=squares.__getitem__)[:k]]
    return max(voters, key=voters.count)
