"""You return the share that the line leaves unexplained. Take that away from 1."""

explained = r_squared


def r_squared(degrees, sales, intercept, slope):
    return 1 - explained(degrees, sales, intercept, slope)
