from fractions import Fraction
from statistics import mode


def classify_song(song, recordings, species, k):
    squares = [sum((Fraction(a) - Fraction(b)) ** 2 for a, b in zip(song, r)) for r in recordings]
    return mode(name for _, name in sorted(zip(squares, species))[:k])
