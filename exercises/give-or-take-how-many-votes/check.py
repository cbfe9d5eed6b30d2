from grader import check


def poll(rng):
    asked = 50 * rng.size(2, 40)
    return rng.randint(asked // 5, 4 * asked // 5), asked


@check("Finds a 95% interval", cases=4)
def usual(code, rng):
    return code.poll_interval(*poll(rng), 0.95)


@check("Finds an interval of any confidence", cases=4)
def other(code, rng):
    return code.poll_interval(*poll(rng), rng.choice([0.5, 0.68, 0.8, 0.9, 0.99, 0.999]))


@check("Stays between 0 and 1", cases=4)
def ends(code, rng):
    asked, few = rng.size(20, 90), rng.randint(1, 2)
    return code.poll_interval(asked - few if rng.case % 2 else few, asked, 0.99)
