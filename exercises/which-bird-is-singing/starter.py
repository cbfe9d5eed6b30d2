def classify_song(song, recordings, species, k):
    """The species that wins a vote of the k recordings nearest to the song."""
    # Your code here.
