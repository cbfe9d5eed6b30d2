"""Your quartiles are right, but `prices.sort()` reorders the list that you were given. Use
`sorted(prices)`, which makes a new one."""


def halves(prices):
    prices.sort()
    half = len(prices) // 2
    return prices[:half], prices[-half:]
