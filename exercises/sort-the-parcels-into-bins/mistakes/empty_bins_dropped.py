"""Your counts are right, but the empty bins are missing. A gap is part of the shape, so start with
a count of 0 for every bin."""

all_counts = bin_counts


def bin_counts(grams, width):
    return [count for count in all_counts(grams, width) if count]
