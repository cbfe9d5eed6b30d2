from grader import check


@check("Counts the swaps for a jumbled shelf", cases=8)
def jumbled(code, rng):
    books = rng.sample(range(10, 99), rng.size(2, 59))
    # The last book must travel the whole shelf, which one pass of swaps cannot do.
    return code.swaps_needed([*books, rng.randint(1, 9)])


@check("Copes with shelves that are backwards, in order or empty", cases=4)
def extremes(code, rng):
    books = sorted(rng.sample(range(1, 99), rng.size(3, 60)))
    return code.swaps_needed(books[::-1]), code.swaps_needed(books), code.swaps_needed([])


@check("Never swaps equal books", cases=6)
def repeats(code, rng):
    return code.swaps_needed([7, *rng.choices(range(1, 7), k=rng.size(2, 58)), 7])
