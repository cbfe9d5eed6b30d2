from statistics import fmean


def r_squared(degrees, sales, intercept, slope):
    """The share of the variance in sales that this line removes."""
    mean = fmean(sales)
    days = zip(degrees, sales)
    by_line = sum((y - (intercept + slope * x)) ** 2 for x, y in days)
    by_mean = sum((y - mean) ** 2 for y in sales)
    return 1 - by_line / by_mean
