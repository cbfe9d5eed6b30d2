from grader import check


def days(rng):
    return [rng.randint(1, 99) for _ in range(rng.size(4, 40))]


@check("Finds the mean of every complete run", weight=2)
def typical(code, rng):
    visitors = days(rng)
    return code.moving_means(visitors, rng.randint(2, len(visitors) - 1))


@check("Copes with runs of one day, and of all the days", cases=6)
def extremes(code, rng):
    visitors = days(rng)
    return code.moving_means(visitors, 1 if rng.case % 2 else len(visitors))
