import math
from statistics import fmean

from grader import at_most, check

# The groups are so clear that every good method finds the same ones, and a miss costs many times
# the best inertia. So the verdict never hangs on the exact bound.
TIGHT = at_most(1.1, relative=True)

EQUIVALENT = {
    "range(20) -> range(21)": "Any generous number of starts will do.",
    "range(20) -> range(19)": "Any generous number of starts will do.",
    "math.dist(point, centre[group]) ** 2 -> math.dist(point, centre[group]) ** 3": "Any power "
    "of the distance picks the same clear groups.",
    "math.dist(point, centre[group]) ** 2 -> math.dist(point, centre[group]) ** 1": "Any power "
    "of the distance picks the same clear groups.",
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


def habits(rng, k, features):
    """k centres at corners of a box, so that no one feature tells them all apart."""
    corners = rng.sample(range(2**features), k)
    return [
        [20 + 150 * (c >> i & 1) + rng.randint(0, 30) for i in range(features)] for c in corners
    ]


def mixed(code, rng, k, features):
    size = rng.size(3, 60 // k - 2)
    groups = [customers(rng, c, size + rng.randint(0, 2)) for c in habits(rng, k, features)]
    points = [point for group in groups for point in group]
    rng.shuffle(points)
    return inertia(points, code.cluster(points, k), k)


@check("Finds two or three groups", cases=4, expect=TIGHT)
def few(code, rng):
    return mixed(code, rng, k=3 - rng.case % 2, features=2)


@check("Finds four or five groups, in more departments", cases=6, expect=TIGHT)
def more(code, rng):
    return mixed(code, rng, k=5 if rng.case == 5 else 4, features=4 if rng.case % 2 else 3)


@check("Is not trapped by a bad start", cases=4, expect=TIGHT)
def trap(code, rng):
    # Two starts in the far group leave one centroid to cover both of the others, for good.
    n, shift = rng.size(4, 15), rng.randint(0, 40)
    far, near, nearer = (
        customers(rng, [east + shift, north], n) for east, north in [(400, 90), (30, 160), (30, 20)]
    )
    rest = rng.sample(far[2:] + near[1:] + nearer, 3 * n - 3)
    points = [*far[:2], near[0], *rest]
    if rng.case % 2:
        points.reverse()
    return inertia(points, code.cluster(points, 3), 3)
