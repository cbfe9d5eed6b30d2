import math
from statistics import fmean, median

from neighbours import EXTREMES, MAJORITIES, REPEATS, TIES, cast, in_turn, is_rising, places, winner

from grader import check

TASTES = ["bitter", "burnt", "flat", "fruity", "harsh", "nutty", "sour", "sweet", "thin"]

# Low, high and decimal places of: seconds, acidity, kilograms of coffee, degrees, grind.
FEATURES = [(120, 420, 0), (4.4, 5.9, 2), (0.014, 0.019, 4), (85, 98, 1), (300, 900, 0)]

EQUIVALENT = {"x - mean -> x + mean": "Moving every row and the query alike changes no distance."}


def deviation(column):
    return math.dist(column, [fmean(column)] * len(column)) / math.sqrt(len(column))


def distances(brew, rows, brews, spread=lambda column, x: deviation(column), measure=math.hypot):
    """From the brew to each row, in units of each feature's spread among the brews."""
    spreads = [spread(column, x) or 1 for column, x in zip(zip(*brews), brew)]
    return [measure(*((a - b) / s for a, b, s in zip(brew, row, spreads))) for row in rows]


# Wrong ways to measure. Each gets cases of its own, on which it changes the answer.
SCALES = [
    {"spread": lambda column, x: 1},
    {"spread": lambda column, x: max(column) - min(column)},
    {"spread": lambda column, x: deviation(column) ** 2},
    {"spread": lambda column, x: math.hypot(*column)},
    {"spread": lambda column, x: max(column)},
    {"spread": lambda column, x: fmean(abs(value - fmean(column)) for value in column)},
    {"spread": lambda column, x: median(abs(value - median(column)) for value in column)},
    {"measure": lambda *gaps: sum(map(abs, gaps))},
    {"measure": lambda *gaps: max(map(abs, gaps))},
    {"measure": lambda *gaps: math.hypot(*gaps[:-1])},
    {"measure": lambda *gaps: math.hypot(*gaps[1:])},
    {"measure": lambda *gaps: math.hypot(*gaps[:2], *gaps[3:])},
]


def reading(rng, feature, reach=0):
    """A value of the feature, up to `reach` times its usual range above the usual top."""
    low, high, digits = feature
    return round(rng.uniform(low, high + reach * (high - low)), digits or None)


def tasting(rng, ballots, features, reach=0):
    """(brew, brews, labels, k) for the ballot whose turn it is, ranked by z-scores."""
    ballot, lap = in_turn(rng, ballots)
    while True:
        brew = [reading(rng, each, reach * rng.randint(0, 1)) for each in features]
        rows = [[reading(rng, each) for each in features] for _ in range(places(ballot))]
        rows = [row for _, row in sorted(zip(distances(brew, rows, rows), rows))]
        case = cast(rng, ballot, lap, [brew, *rows], TASTES)
        # Repeated rows alter the deviations, and a feature may be constant by chance.
        varied = all(len(set(column)) > 1 for column in zip(*case[1]))
        if varied and is_rising([0, *distances(brew, rows, case[1])]):
            return case


def answer(brew, brews, labels, k, **way):
    nearest = sorted(zip(distances(brew, brews, brews, **way), labels))
    return winner(label for _, label in nearest[:k])


def misleading(rng, features, way, reach=0, ballots=("c|abd", "abb|ac")):
    """A case on which this way of measuring gives the wrong label."""
    while True:
        case = tasting(rng, ballots, features, reach)
        if answer(*case, **way) != answer(*case):
            return case


@check("Every feature is standardised before distance is measured", cases=len(SCALES), weight=2)
def scaled(code, rng):
    way, _ = in_turn(rng, SCALES)
    features = FEATURES[: 2 if rng.case < 3 else 3 + rng.case % 3]
    return code.classify_brew(*misleading(rng, features, way))


@check("Every one of the brews has a say in the deviations, and the new brew has none", cases=6)
def training_only(code, rng):
    if rng.case % 6 > 3:
        way = {"spread": lambda column, x: deviation(sorted(set(column)))}
        return code.classify_brew(*misleading(rng, FEATURES[:3], way, ballots=["c|a=a=a=abd"]))
    way = {"spread": lambda column, x: deviation([*column, x])}
    return code.classify_brew(*misleading(rng, FEATURES[:3], way, reach=3))


def nearly_constant(rng):
    """A case that is decided by a feature in which just one brew, in the middle, differs."""
    while True:
        brew, brews, labels, k = tasting(rng, ["c|abd"], FEATURES[:2])
        grams = rng.randint(15, 20)
        weighed = [[*row, grams + (at == 2)] for at, row in enumerate(brews)]
        case = [*brew, grams + 30], weighed, labels, k
        clear = is_rising(sorted(distances(case[0], weighed, weighed))[:2])
        if clear and answer(*case) != answer(brew, brews, labels, k):
            return case


@check("Constant features are ignored, and no others", cases=9)
def constant(code, rng):
    if rng.case % 9 == 8:
        return code.classify_brew(*nearly_constant(rng))
    brew, brews, labels, k = misleading(rng, FEATURES[:2], SCALES[0])
    for extra in range(1 + rng.case // 6 % 2):
        at, value = (rng.case + extra) % 3, rng.randint(1, 30) * (rng.case % 4 != 3)
        # Over a deviation that is tiny in place of 0, a large gap drowns the other features.
        brew.insert(at, value + (2, 900, 0)[rng.case // 2 % 3])
        for row in brews:
            row.insert(at, value)
    return code.classify_brew(brew, brews, labels, k)


def photo_finish(rng):
    """The nearest wins by a tenth of a second, which is lost if z-scores are rounded."""
    seconds, acidity = rng.randint(360, 400), reading(rng, FEATURES[1])
    brews = [[seconds, acidity], [seconds + 0.1, acidity], [seconds - 240, 4.3]]
    way = (-1) ** rng.case
    return [seconds + 20, acidity], brews[::way], rng.sample(TASTES, 3), 1


@check("The k nearest brews have one vote each", cases=18)
def majority(code, rng):
    if rng.case % 18 >= 16:
        return code.classify_brew(*photo_finish(rng))
    ballots = REPEATS + EXTREMES + MAJORITIES
    return code.classify_brew(*tasting(rng, ballots, FEATURES[: rng.size(2, 4)]))


@check("A tied vote goes to the nearest of the tied labels", cases=3 * len(TIES))
def ties(code, rng):
    return code.classify_brew(*tasting(rng, TIES, FEATURES[: rng.size(2, 3)]))
