"""You put a weight that is exactly on an edge in the bin that ends there. It belongs to the bin
that starts there."""

right_counts = bin_counts


def bin_counts(grams, width):
    return right_counts([weight - 1 for weight in grams], width)
