from grader import check

SWAP = str.maketrans("AB", "BA")


def tossed(rng, count, length):
    return ["".join(rng.choices("AB", k=length)) for _ in range(count)]


@check("Finds the rate with one look, whichever loaf is ahead", cases=3)
def once(code, rng):
    n = rng.size(6, 30)
    lopsided = "B" * n
    return code.alarm_rate([*tossed(rng, rng.size(2, 30), n), lopsided], [n], 1.96)


@check("Counts a tasting once if any look reaches the limit", cases=4, weight=2)
def peeks(code, rng):
    step, count = rng.randint(5, 7), rng.size(2, 8)
    length = step * count
    fades = ("A" * step + "B" * step + "AB" * length)[:length]
    tastings = [*tossed(rng, rng.size(1, 40), length), fades, "B" * length]
    return code.alarm_rate(tastings, list(range(step, length + 1, step)), 1.96)


@check("Uses the limit given, and counts a z that is exactly at it", cases=4)
def exactly(code, rng):
    # The roots of 4 and 16 are exact. The customer after the look would pull z under the limit.
    n, limit, ahead = [(4, 1.0, 3), (16, 2.5, 13)][rng.case % 2]
    at_limit = "".join(rng.sample("A" * ahead + "B" * (n - ahead), n)) + "B"
    under = at_limit.replace("A", "B", 1)
    return code.alarm_rate([at_limit, at_limit.translate(SWAP), under], [n], limit)
