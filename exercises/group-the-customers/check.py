import math
from statistics import fmean

from grader import at_most, check

# The groups are so clear that every good method finds the same ones, and a miss costs many times
# the best inertia. So the verdict never hangs on the exact bound.
TIGHT = at_most(1.1, relative=True)

SQUARED = "math.dist(p, centre[group]) ** 2 -> math.dist(p, centre[group])"
EQUIVALENT = {
    "range(20) -> range(19)": "Any generous number of starts will do.",
    "range(20) -> range(21)": "Any generous number of starts will do.",
    f"{SQUARED} ** 1": "Any power of the distance picks the same clear groups.",
    f"{SQUARED} ** 3": "Any power of the distance picks the same clear groups.",
}


def inertia(points, groups, k):
    """The inertia of an answer, which must be a fair one."""
    assert isinstance(groups, list | tuple), "Return a list, with a group number for each point."
    assert len(groups) == len(points), f"Expected {len(points)} group numbers, not {len(groups)}."
    whole = all(isinstance(group, int | float) and group % 1 == 0 for group in groups)
    assert whole, "Each point's group must be one whole number."
    assert len(set(groups)) <= k, f"You made {len(set(groups))} groups, but k is {k}."
    total = 0.0
    for number in set(groups):
        own = [point for point, group in zip(points, groups) if group == number]
        mean = [fmean(column) for column in zip(*own)]
        total += sum(math.dist(point, mean) ** 2 for point in own)
    return total


def customers(rng, centre, n):
    return [[round(x + rng.uniform(-4, 4), 1) for x in centre] for _ in range(n)]


def mixed(code, rng, centres):
    k = len(centres)
    size = rng.size(3, 60 // k - 2)
    points = [row for centre in centres for row in customers(rng, centre, size + rng.randint(0, 2))]
    rng.shuffle(points)
    return inertia(points, code.cluster(points, k), k)


@check("Finds two or three groups", cases=6, expect=TIGHT)
def few(code, rng):
    # At the corners of a square, neither feature alone tells three groups apart.
    corners = rng.sample([(20, 20), (20, 170), (170, 20), (170, 170)], 3 - rng.case % 2)
    return mixed(code, rng, [[x + rng.randint(0, 30) for x in corner] for corner in corners])


@check("Finds four or five groups, in more departments", cases=4, expect=TIGHT)
def more(code, rng):
    # Each group has a favourite department. Being equally far apart, they are easier to find from
    # a random start than in other layouts, so that the best of ten seldom misses.
    k = 5 if rng.case == 3 else 4
    usual = [rng.randint(10, 60) for _ in range(k)]
    centres = [[x + 150 * (i == favourite) for i, x in enumerate(usual)] for favourite in range(k)]
    return mixed(code, rng, centres)


# One random start goes wrong about three times in ten here, so it takes many cases to catch it.
@check("Is not trapped by a bad start", cases=12, expect=TIGHT)
def trap(code, rng):
    # Two starts in the far group leave one centroid to cover both of the others, for good.
    n, shift = rng.size(4, 12), rng.randint(0, 40)
    centres = [(190 + shift, 90), (30 + shift, 160), (30 + shift, 20)]
    far, one, other = (customers(rng, centre, n) for centre in centres)
    points = [*far[:2], one[0], *rng.sample(far[2:] + one[1:] + other, 3 * n - 3)]
    if rng.case % 2:
        points.reverse()
    return inertia(points, code.cluster(points, 3), 3)
