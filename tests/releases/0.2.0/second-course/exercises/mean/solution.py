def mean(rings):
    return sum(rings) // len(rings)
