"""Every recording gets a vote, so the commonest species in the library wins whatever the song.
After sorting by distance, keep only the first k.
"""


def classify_song(song, recordings, species, k):
    return winner(nearest_species(song, recordings, species, len(recordings)))
