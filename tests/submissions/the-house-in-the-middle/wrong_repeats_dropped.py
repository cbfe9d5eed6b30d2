from statistics import median


def median_price(prices):
    return median(set(prices))
