import math
from collections import Counter


def nearest_species(song, recordings, species, k):
    """The species of the k nearest recordings, nearest first."""
    birds = list(zip(recordings, species))
    birds.sort(key=lambda bird: math.dist(song, bird[0]))
    return [name for _, name in birds[:k]]


def winner(voters):
    """The commonest name. Of equals, max keeps the nearest."""
    votes = Counter(voters)
    return max(votes, key=votes.get)


def classify_song(song, recordings, species, k):
    """The species that wins a vote of the k nearest recordings."""
    return winner(nearest_species(song, recordings, species, k))
