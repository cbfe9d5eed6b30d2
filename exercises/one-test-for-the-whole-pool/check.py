from grader import check


def rate(rng):
    return rng.randint(1, 20) / 100


@check("Counts the tests for full pools", cases=4, weight=2)
def full(code, rng):
    size = rng.size(2, 20)
    return code.expected_tests(size * rng.size(2, 50), size, rate(rng))


@check("Makes a smaller pool of those left over", cases=4)
def left_over(code, rng):
    size = rng.size(3, 20)
    sheep = size * (rng.case % 4) + rng.randint(2, size - 1)
    return code.expected_tests(sheep, size, rate(rng))


@check("Tests a pool of one only once", cases=4)
def single(code, rng):
    size = 1 if rng.case % 2 else rng.size(2, 10)
    return code.expected_tests(size * rng.size(1, 9) + 1, size, rate(rng))


@check("Copes when no sheep is infected, or all are", cases=2)
def certain(code, rng):
    return code.expected_tests(4 * rng.size(2, 20), 4, float(rng.case % 2))
