def total(xs):
    if len(xs) == 0:
        return 0
    return xs[0] + total(xs[1:])
