from statistics import mode

import numpy as np


def classify_song(song, recordings, species, k):
    X = np.array(recordings)
    squares = (((X - song) / (X.std(axis=0) + 1e-12)) ** 2).sum(axis=1)
    return mode(species[i] for i in squares.argsort()[:k])
