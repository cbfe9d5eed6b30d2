from labels import columns, shuffled

from grader import check


def crate(rng, plan):
    """(height, label) pairs. A plan such as "a ap p" has a word for each height, lowest first."""
    words = plan.split()
    heights = sorted(rng.sample(range(50, 120), len(words)))
    return [
        (tenths / 10, {"a": "apple", "p": "pear"}[letter])
        for tenths, word in zip(heights, words)
        for letter in word
    ]


@check("Finds the most accurate threshold", cases=8, weight=2)
def typical(code, rng):
    # In all but the first, the search must go on past a threshold that beats its neighbours.
    middle = ["p p a p", "p a a p", "p a a p p a", "p p a a a p p a p"][rng.case % 4]
    plan = "a " * rng.size(1, 20) + middle + " p" * rng.size(1, 20)
    return code.best_threshold(*shuffled(rng, crate(rng, plan)))


@check("Gives the lowest of equally good thresholds", cases=4)
def ties(code, rng):
    fruit = crate(rng, "a " + "p a " * rng.size(2, 6) + "p")
    # The lowest is neither the first nor the last of the tied in the list.
    return code.best_threshold(*columns(fruit[3:4] + fruit[:3] + fruit[4:]))


@check("Copes with repeated heights, and with a best threshold at either end", cases=8)
def edges(code, rng):
    plans = ["a p aaap pp", "p p a p", "a a a", "a ppp a a p", "a aapp ap p", "p", "a p a a a", "a"]
    return code.best_threshold(*shuffled(rng, crate(rng, plans[rng.case % 8])))
