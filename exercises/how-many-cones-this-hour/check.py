from neighbours import REPEATS, decoy_poll, ordered, poll, rings

from grader import check


def log(rng, n, k):
    """Past hours whose sales rise or fall with distance, so that a wrong k moves the mean."""
    hour, *past_hours = rings(rng, n, rng.size(2, 5))
    sales = sorted(rng.sample(range(1, 40 + 4 * n), n), reverse=rng.case % 2 == 0)
    if sum(sales[:k]) % k == 0:  # A whole mean would hide rounding.
        sales[k - 1] += 1
    past_hours, sales = zip(*ordered(rng, list(zip(past_hours, sales)), rng.case))
    return hour, list(past_hours), list(sales), k


@check("Takes the mean of the k nearest hours, without rounding", cases=8, weight=2)
def typical(code, rng):
    k = (3, 2, 7, 4, 5, 6, 11, 24)[rng.case % 8]
    return code.predict_cones(*log(rng, k + rng.size(2, 30), k))


@check("Works when k is 1, and when k is n", cases=6)
def extremes(code, rng):
    n = rng.size(3, 20)
    return code.predict_cones(*log(rng, *[(n, n), (n, 1), (1, 1)][rng.case % 3]))


@check("Distance is Euclidean, over every feature", cases=6)
def distance(code, rng):
    return code.predict_cones(*decoy_poll(rng, range(200)))


@check("Repeats, exact matches and hours with no sales all count", cases=10)
def repeats(code, rng):
    if rng.case % 10 < 8:
        return code.predict_cones(*poll(rng, REPEATS, range(1, 200)))
    # A 0 must not be taken for a missing value.
    hour, *past_hours = rings(rng, 4, 2)
    return code.predict_cones(hour, past_hours, [0, rng.randint(1, 90), 0, 99], 3)
