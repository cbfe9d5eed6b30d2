def total(xs):
    return xs[0] + total(xs[1:]) if xs else 0
