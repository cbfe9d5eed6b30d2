from grader import check

MACHINES = ["old", "new", "big", "small", "spare"]
# Splits of the output in which no two machines have the same share.
SPLITS = [[20, 80], [10, 30, 60], [5, 15, 35, 45], [5, 10, 20, 25, 40]]


def factory(rng, count):
    machines = rng.sample(MACHINES, count)
    shares = {machine: part / 100 for machine, part in zip(machines, SPLITS[count - 2])}
    # In the opposite order, so that the two must be matched by name.
    rates = zip(reversed(machines), rng.sample(range(1, 20), count))
    return shares, {machine: rate / 100 for machine, rate in rates}


@check("Shares the blame between two machines", cases=6)
def two(code, rng):
    return code.blame(*factory(rng, 2))


@check("Shares the blame among many", cases=6)
def many(code, rng):
    return code.blame(*factory(rng, rng.size(3, 5)))


@check("Gives 0 to a machine that makes no faulty bolts", cases=4)
def faultless(code, rng):
    shares, rates = factory(rng, rng.size(3, 5))
    rates[rng.choice(list(rates))] = 0.0
    return code.blame(shares, rates)
