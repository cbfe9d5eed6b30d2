def trimmed_mean(scores, drop):
    """The mean, after dropping this many scores at each end."""
    kept = sorted(scores)[drop : len(scores) - drop]
    return sum(kept) / len(kept)
