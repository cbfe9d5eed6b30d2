from math import dist
from statistics import multimode


def classify_song(song, recordings, species, k):
    names = [name for _, name in sorted(zip([dist(song, r) for r in recordings], species))]
    while len(multimode(names[:k])) > 1:
        k -= 1
    return multimode(names[:k])[0]
