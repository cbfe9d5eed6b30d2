from statistics import mode

import numpy as np


def classify_song(song, recordings, species, k):
    squares = ((np.array(recordings) - song) ** 2).sum(axis=1)
    return mode(species[i] for i in sorted(np.argpartition(squares, k)[:k], key=squares.item))
