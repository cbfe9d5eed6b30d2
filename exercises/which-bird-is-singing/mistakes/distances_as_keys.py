"""When two recordings are equally far from the song, one of them loses its vote. A dictionary keyed
by distance, or by recording, holds each key only once. Keep a list of pairs instead.
"""


def nearest_species(song, recordings, species, k):
    by_distance = {math.dist(song, x): name for x, name in zip(recordings, species)}
    return [by_distance[distance] for distance in sorted(by_distance)[:k]]
