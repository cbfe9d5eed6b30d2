"""You drop the first and last scores in the list, which need not be the lowest and highest."""


def trimmed_mean(scores, drop):
    kept = scores[drop : len(scores) - drop]
    return sum(kept) / len(kept)
