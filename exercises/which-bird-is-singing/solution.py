import math
from collections import Counter


def nearest_species(song, recordings, species, k):
    """The species of the k nearest recordings, nearest first."""
    birds = sorted(zip(recordings, species), key=lambda bird: math.dist(song, bird[0]))
    return [name for _, name in birds[:k]]


def winner(voters):
    """The commonest name. Of equals, max keeps the first, which is the nearest."""
    votes = Counter(voters)
    return max(votes, key=votes.get)


def classify_song(song, recordings, species, k):
    """The species that wins a vote of the k recordings nearest to the song."""
    return winner(nearest_species(song, recordings, species, k))
