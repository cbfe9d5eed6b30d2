"""You stop one bin short, so the heaviest parcel is never counted. Bins are numbered from 0: if the
last is number 3, there are four."""

all_counts = bin_counts


def bin_counts(grams, width):
    return all_counts(grams, width)[:-1]
