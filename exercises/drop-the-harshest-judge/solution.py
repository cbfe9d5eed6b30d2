def trimmed_mean(scores, drop):
    """The mean, without the drop lowest and the drop highest scores."""
    kept = sorted(scores)[drop : len(scores) - drop]
    return sum(kept) / len(kept)
