def bin_counts(grams, width):
    """How many parcels fall in each bin, up to the heaviest."""
    # Your code here.
