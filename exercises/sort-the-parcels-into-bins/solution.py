def bin_counts(grams, width):
    """How many parcels fall in each bin, up to the heaviest."""
    counts = [0] * (max(grams) // width + 1)
    for weight in grams:
        counts[weight // width] += 1
    return counts
