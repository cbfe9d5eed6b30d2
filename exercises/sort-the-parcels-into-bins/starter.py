def bin_counts(grams, width):
    """How many parcels fall in each bin, from 0 up to the heaviest."""
    # Your code here.
