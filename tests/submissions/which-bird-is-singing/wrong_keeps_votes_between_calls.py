from collections import Counter
from math import dist

votes = Counter()


def classify_song(song, recordings, species, k):
    for _, name in sorted((dist(song, r), name) for r, name in zip(recordings, species))[:k]:
        votes[name] += 1
    return votes.most_common(1)[0][0]
