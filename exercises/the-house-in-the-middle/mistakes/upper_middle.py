"""With an even count there are two prices in the middle, and you return the higher. The median is
half way between them."""


def median_price(prices):
    return sorted(prices)[len(prices) // 2]
