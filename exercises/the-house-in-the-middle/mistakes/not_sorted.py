"""You take the middle of the list as it stands. Put the prices in order of size first."""


def median_price(prices):
    return (prices[(len(prices) - 1) // 2] + prices[len(prices) // 2]) / 2
