def mean(xs):
    if not xs:
        raise ValueError("no songs")
    return sum(xs) / len(xs)
