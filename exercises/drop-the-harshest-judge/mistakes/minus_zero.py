"""When `drop` is 0, your slice ends at `-0`. That is the same as 0, so nothing is kept."""


def trimmed_mean(scores, drop):
    kept = sorted(scores)[drop:-drop]
    return sum(kept) / len(kept)
