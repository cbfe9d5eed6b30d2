def doubled(spans):
    return spans * 2


def total(spans):
    return sum(spans)
