def overall_mean(means, sizes):
    return sum(m * sizes[means.index(m)] for m, s in zip(means, sizes)) / sum(sizes)
