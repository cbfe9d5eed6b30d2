from grader import check


def panel(rng):
    """Different scores, with the lowest in second place, where only sorting will find it."""
    scores = rng.sample(range(20, 99), rng.size(3, 14))
    scores.insert(1, rng.randint(1, 9))
    return scores


@check("Drops the lowest and the highest", weight=2)
def typical(code, rng):
    scores = panel(rng)
    return code.trimmed_mean(scores, rng.randint(1, (len(scores) - 1) // 2))


@check("Drops nothing when drop is 0", cases=4)
def nothing(code, rng):
    return code.trimmed_mean(panel(rng), 0)


@check("Drops only as many as asked when scores repeat", cases=6)
def repeats(code, rng):
    scores = panel(rng)
    # One copy of an end score goes, and the other stays. Both copies of the second lowest stay.
    again = [max(scores) if rng.case % 2 else min(scores), sorted(scores)[1]]
    return code.trimmed_mean(scores + again, 1)
