from math import dist
from statistics import mode


def classify_song(song, recordings, species, k):
    order = sorted(range(len(species)), key=lambda i: round(dist(song, recordings[i]), 3))
    return mode(species[i] for i in order[:k])
