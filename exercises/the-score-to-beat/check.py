from grader import check


@check("Follows the k-th highest score", cases=8, weight=2)
def typical(code, rng):
    k = (2, 3, 1, 10)[rng.case % 4]
    scores = rng.sample(range(10, 900), k + rng.size(1, 150))
    # One game too poor for the table, and then a record.
    return code.scores_to_beat([*scores, rng.randint(0, 9), rng.randint(900, 999)], k)


@check("Shows None until the table is full", cases=4)
def filling(code, rng):
    scores = [*rng.sample(range(1, 100), rng.size(2, 20)), 0]
    return [code.scores_to_beat(scores, len(scores) + spare) for spare in (0, 1, 3)]


@check("Gives equal scores a place each", cases=4)
def repeats(code, rng):
    k = rng.size(2, 10)
    return code.scores_to_beat(rng.sample(range(50), k) + [rng.randint(50, 99)] * (k + 1), k)
