def classify_song(song, recordings, species, k):
    """The species that wins a vote of the k nearest recordings."""
    # Your code here.
