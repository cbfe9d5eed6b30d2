from labels import shuffled

from grader import check


def belt(rng, threshold):
    """(height, label) pairs, none at the threshold. The bar gets most right, but never all."""
    sides = [(-1, "apple"), (1, "pear")] * rng.size(1, 12)
    sides += [
        rng.choice([(1, "apple"), (-1, "pear")]) for _ in range(rng.randint(1, len(sides) - 1))
    ]
    return [(round(threshold + side * rng.randint(1, 20) / 10, 1), label) for side, label in sides]


@check("Finds the share that is right", cases=8, weight=2)
def typical(code, rng):
    threshold = rng.randint(60, 90) / 10
    return code.bar_accuracy(*shuffled(rng, belt(rng, threshold)), threshold)


@check("Calls a fruit that is exactly at the threshold a pear", cases=4)
def at_the_threshold(code, rng):
    threshold = rng.randint(6, 9)
    fruit = belt(rng, threshold) + [(threshold, ("pear", "apple")[rng.case % 2])] * 2
    return code.bar_accuracy(*shuffled(rng, fruit), threshold)


@check("Gives 1 when all are right, and 0 when none is", cases=3)
def extremes(code, rng):
    heights = [rng.randint(5, 9) for _ in range(rng.size(1, 6))]
    apples = ["apple"] * len(heights)
    return code.bar_accuracy(heights, apples, 10), code.bar_accuracy(heights, apples, 4)
