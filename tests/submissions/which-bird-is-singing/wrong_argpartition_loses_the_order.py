from collections import Counter

import numpy as np


def classify_song(song, recordings, species, k):
    distances = np.linalg.norm(np.array(recordings) - song, axis=1)
    return Counter(species[i] for i in np.argpartition(distances, k - 1)[:k]).most_common(1)[0][0]
