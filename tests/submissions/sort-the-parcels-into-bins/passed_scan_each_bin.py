def bin_counts(grams, width):
    starts = range(0, max(grams) + 1, width)
    return [len([g for g in grams if start <= g < start + width]) for start in starts]
