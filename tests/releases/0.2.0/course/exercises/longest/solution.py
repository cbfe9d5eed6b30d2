def longest(xs):
    return max(xs)
