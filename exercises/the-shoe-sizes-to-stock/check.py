from grader import check


def sales(rng, winners, most):
    """Sales in which so many sizes sell `most` pairs, and the others fewer."""
    sizes = rng.sample(range(34, 49), winners + rng.size(1, 8))
    # The largest winner is met first, so that the order of meeting is never the answer.
    first, *others = sorted(sizes[:winners], reverse=True)
    rest = [first] * (most - 1) + others * most
    for size in sizes[winners:]:
        rest += [size] * rng.randrange(most // 2, most)
    rng.shuffle(rest)
    return [first, *rest]


@check("Finds the commonest size")
def typical(code, rng):
    sizes = sales(rng, winners=1, most=rng.size(2, 9))
    rng.shuffle(sizes)
    return code.modes(sizes)


@check("Lists all the sizes that tie, smallest first")
def ties(code, rng):
    most = 1 if rng.case == 2 else rng.size(2, 9)
    return code.modes(sales(rng, winners=rng.size(2, 5), most=most))
