"""Your median is right, but you reorder the agent's own list, as `.sort()` does. Sort a copy."""

right_median = median_price


def median_price(prices):
    prices.sort()
    return right_median(prices)
