def moving_means(visitors, width):
    """The mean of each run of width days, earliest first."""
    starts = range(len(visitors) - width + 1)
    runs = [visitors[start : start + width] for start in starts]
    return [sum(run) / width for run in runs]
