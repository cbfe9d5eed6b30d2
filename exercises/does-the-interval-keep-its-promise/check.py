from grader import check


def usual(k, n):
    share = k / n
    reach = 1.96 * (share * (1 - share) / n) ** 0.5
    return share - reach, share + reach


def within_a_quarter(k, n):
    return k / n - 0.25, k / n + 0.25


def within_a_half(k, n):
    return k / n - 0.5, k / n + 0.5


@check("Finds the coverage of the usual interval", cases=3, weight=2)
def typical(code, rng):
    return code.coverage(usual, rng.size(5, 40), rng.randint(5, 45) / 100)


@check("Counts an interval that ends exactly at the truth", cases=2)
def ends(code, rng):
    # Eighths are exact in floating point.
    return code.coverage(within_a_quarter, 8, rng.randint(2, 6) / 8)


@check("Counts inspections in which no mug is cracked, or all are", cases=2)
def extremes(code, rng):
    p = rng.randint(11, 39) / 100
    return code.coverage(within_a_half, rng.size(2, 4), round(1 - p, 2) if rng.case % 2 else p)
