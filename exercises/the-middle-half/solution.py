def median(values):
    """The middle value, or the mean of the middle two."""
    ordered, middle = sorted(values), len(values) // 2
    return (ordered[middle] + ordered[-middle - 1]) / 2


def halves(prices):
    """The lower and upper halves, without any middle price."""
    ordered, half = sorted(prices), len(prices) // 2
    return ordered[:half], ordered[-half:]


def quartiles(prices):
    """The medians of the lower half and of the upper half."""
    if len(prices) < 2:
        raise ValueError("need at least two prices")
    lower, upper = halves(prices)
    return median(lower), median(upper)
