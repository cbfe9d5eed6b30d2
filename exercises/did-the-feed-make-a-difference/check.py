from grader import check

# Means of 2, 4 or 8 whole numbers are exact, so no tie depends on rounding.
UNEQUAL = [(2, 4), (4, 2), (2, 8), (8, 4)]


def flocks(rng, sizes, gain):
    """Two groups in which no two hens laid the same number."""
    fed = rng.sample(range(11 + gain, 31 + gain, 2), sizes[0])
    return fed, rng.sample(range(10, 30, 2), sizes[1])


@check("Tests two groups of the same size", cases=4)
def equal(code, rng):
    size = 2 if rng.case % 4 == 0 else 4
    return code.exact_p_value(*flocks(rng, (size, size), 6))


@check("Tests groups of different sizes, whichever did better", cases=8)
def unequal(code, rng):
    return code.exact_p_value(*flocks(rng, UNEQUAL[rng.case % 4], -6 if rng.case % 3 else 6))


@check("Counts hens that laid the same number separately", cases=4)
def repeats(code, rng):
    low = rng.randint(10, 20)
    middle, high = low + rng.randint(1, 3), low + rng.randint(4, 7)
    plain = [low, low, middle, low] if rng.case % 2 else [low, middle]
    return code.exact_p_value([high, middle, high, middle], plain)


@check("Gives 1 when the means are equal", cases=1)
def no_gap(code, rng):
    eggs = rng.randint(15, 25)
    return code.exact_p_value([eggs - 1, eggs + 1], [eggs + 3, eggs - 3])
