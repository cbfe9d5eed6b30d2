from fruit import KINDS
from labels import shuffled

from grader import check

# The third is a suspect, but the fruit that it is nearest to is not.
STRAY = [(0, 0, 0), (0, 1, 0), (0, 3, 1)]


def huddles(rng, plans):
    """X and y. A plan lists (gap across, gap up, kind) for a group that lies far from the rest."""
    fruit = []
    for place, plan in enumerate(plans):
        width, height, kinds = 10 + 30 * place, rng.randint(10, 20), rng.sample(KINDS, 3)
        fruit += [([width + across, height + up], kinds[kind]) for across, up, kind in plan]
    return shuffled(rng, fruit)


@check("Finds the fruits whose nearest neighbour disagrees", cases=8, weight=2)
def typical(code, rng):
    pairs = [[(0, 0, 0), (2, 1, rng.randrange(3))] for _ in range(rng.size(0, 15))]
    return code.suspects(*huddles(rng, [STRAY, *pairs]))


@check("Measures the straight line", cases=4)
def euclidean(code, rng):
    # The first fruit's nearest agrees with it. Its nearest by summed or largest gap does not.
    plan = [(0, 0, 0), (8, 4, 0), (-9, 0, 1), (-6, -7, 1)]
    X, y = huddles(rng, [plan, STRAY])
    return code.suspects([[*[5] * (rng.case % 3), *row] for row in X], y)


@check("Copes with identical fruits, and with no suspects", cases=4)
def identical(code, rng):
    twins = [(0, 0, 0), (0, 0, 1)]
    agreeing = [(0, 0, 0), (0, 0, 0)]
    return code.suspects(*huddles(rng, [twins, agreeing])), code.suspects(*huddles(rng, [agreeing]))
