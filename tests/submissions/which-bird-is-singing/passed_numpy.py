import numpy as np


def classify_song(song, recordings, species, k):
    distances = np.linalg.norm(np.array(recordings) - np.array(song), axis=1)
    voters = np.array(species)[np.argsort(distances)[:k]]
    names, first, counts = np.unique(voters, return_index=True, return_counts=True)
    return names[np.lexsort((first, -counts))[0]]
