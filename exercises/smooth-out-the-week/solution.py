def moving_means(visitors, width):
    """The mean of each run of width days, earliest first."""
    starts = range(len(visitors) - width + 1)
    return [sum(visitors[start : start + width]) / width for start in starts]
