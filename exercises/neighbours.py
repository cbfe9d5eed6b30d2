"""Cases for the exercises on nearest neighbours, built so that a wrong rule cannot be lucky.

A **ballot** is the plan of one case. It spells the examples' labels, nearest first, and a bar
follows the k that vote: in "abb|ac", k is 3 and b wins. Letters stand for names in alphabetical
order. "=" puts an example at the same point as the one before it, or at the query if it is first.
"""

import math
from collections import Counter
from itertools import pairwise

# The nearest example loses each of these, and one voter fewer or one more changes the result.
MAJORITIES = [
    "abb|ac",
    "bdcc|dab",  # Fewer than half of the votes can be enough.
    "bbacada|bb",  # The winner's votes are not side by side.
    "abcdeff|a",
    "aaaaaaacccccccc|ab",  # The losers would win if nearness gave weight.
    "bccdaabbddaaccedd|ca",
]

EXTREMES = ["c|aab", "cbaa|"]  # k is 1, and k is n.

# One more voter would change each result.
TIES = [
    "ba|ac",
    "dbccb|ca",  # The nearest example is not among the tied, and one voter fewer misleads too.
    "defgbaaaaacccccbbbb|a",  # The winner's voters are the farthest on average.
    "gcafbeddebfca|bcc",
]

# Equal distances, but never where their order matters.
REPEATS = ["ab=b|ac", "=abb|ac", "ac=bc|ab", "=b|aac"]


def point(rng, features):
    return [round(rng.uniform(10, 40), 1) for _ in range(features)]


def rings(rng, n, features):
    """A query and then n points, each about 0.5 farther from it than the last."""
    points = [query := point(rng, features)]
    for ring in range(n):
        direction = [rng.random() - 0.5 for _ in query]
        stretch = (4 + ring / 2) / math.hypot(*direction)
        # Rounding moves a point by under 0.15 with up to 8 features, so the rings keep their order.
        points.append([round(10 * (x + stretch * dx)) / 10 for x, dx in zip(query, direction)])
    return points


def decoys(rng):
    """A query and then points, of which the first is nearest by Euclidean distance alone."""
    features = 2 + rng.case % 5
    gaps = [
        {},
        {0: 8, 1: 4},
        {0: 7, 1: -6},  # Nearest by the largest gap, or if gaps can cancel.
        {0: -90},  # Makes the first feature count for little, if features are scaled.
        *({axis: 9 + axis} for axis in range(features)),  # By Manhattan, or without this feature.
    ]
    # Small units catch rounded distances, and large ones a "best so far" that starts too low.
    # Both fall on the turns when `ordered` puts the nearest last, so that the first row is wrong.
    unit = (1, 10_000, 0.1, 1, 0.0001, 0.1)[rng.case % 6]
    query = [rng.randint(-20, 20) for _ in range(features)]
    way = rng.choice([-1, 1])
    return [
        [round((x + way * gap.get(i, 0)) * unit, 4) for i, x in enumerate(query)] for gap in gaps
    ]


def in_turn(rng, ballots):
    """This case's ballot, and how many times the list has been gone through."""
    lap, index = divmod(rng.case, len(ballots))
    return ballots[index], lap


def places(ballot):
    """How many points the ballot needs, besides the query."""
    return len(ballot) - 2 * ballot.count("=") - 1


def ordered(rng, rows, lap):
    """Shuffled, farthest first or nearest first, so that no rule about position always works."""
    return (rng.sample(rows, len(rows)), rows[::-1], rows)[lap % 3]


def cast(rng, ballot, lap, points, names):
    """(query, X, y, k) for a ballot, given the query and then the points, nearest first."""
    letters = sorted(set(ballot) - set("=|"))
    name = dict(zip(letters, sorted(rng.sample(names, len(letters)))))
    rows, place = [], 0
    for mark in ballot:
        if mark == "|":
            k = len(rows)
        elif mark == "=":
            place -= 1
        else:
            place += 1
            rows.append((list(points[place]), name[mark]))
    X, y = zip(*ordered(rng, rows, lap))
    return points[0], list(X), list(y), k


def poll(rng, ballots, names):
    """(query, X, y, k) for the ballot whose turn it is."""
    ballot, lap = in_turn(rng, ballots)
    return cast(rng, ballot, lap, rings(rng, places(ballot), rng.size(2, 5)), names)


def decoy_poll(rng, names):
    """(query, X, y, 1), where only the truly nearest example has the right label."""
    points = decoys(rng)
    ballot = ("a|b", "c|a", "b|c")[rng.case % 3] + "d" * (len(points) - 3)
    return cast(rng, ballot, rng.case, points, names)


def crowded_tie(rng, names):
    """A tie among 328 voters, to catch code that trusts the order np.argpartition gives.

    It promises none, but on some processors it sorts up to 256 items all the same.
    """
    ballot = "dagbhcfe" + "".join(letter + f"={letter}" * 39 for letter in "efchbgad") + "|a"
    query, X, y, k = cast(rng, ballot, 2, rings(rng, places(ballot), 2), names)
    # Always this order, since a shuffle now and then leaves the winner first by luck.
    order = [(100 + 37 * i) % len(X) for i in range(len(X))]
    return query, [X[i] for i in order], [y[i] for i in order], k


def is_rising(distances):
    """Whether each is clearly more than the last, so that rounding cannot reorder them."""
    return all(far > near * 1.001 + 1e-6 for near, far in pairwise(distances))


def cloud(rng, n, features, names):
    """n examples, labelled by their first feature or, half of the time, by chance."""
    X = [point(rng, features) for _ in range(n)]
    bands = [names[int((x[0] - 10) / 30.1 * len(names))] for x in X]
    return X, [rng.choice([band, rng.choice(names)]) for band in bands]


def is_clear(query, X, k):
    """Whether nothing is nearly as far as another among the k nearest and the next."""
    return is_rising(sorted(math.dist(query, x) for x in X)[: k + 1])


def ranked(query, X, y):
    """The labels, nearest first."""
    return [label for _, label in sorted(zip((math.dist(query, x) for x in X), y))]


def winner(labels):
    """The vote rule, for labels that come nearest first."""
    return Counter(labels).most_common(1)[0][0]


def table(rng, n, m, features):
    """n training rows in which every feature varies, and m new ones that reach beyond them."""
    columns = []
    for feature in range(features):
        # Whole numbers, tenths, thousands and ten-thousandths; some wholly below 0.
        unit = (1, 0.1, 1, 1000, 0.0001)[(rng.case + feature) % 5]
        low = rng.choice([-70, -20, 5, 30])
        old = rng.sample(range(low, low + 2 * n + 20), n)
        beyond = rng.sample([min(old) - rng.randint(1, 90), max(old) + rng.randint(1, 90)], 2)
        new = [*beyond, *rng.choices(range(min(old), max(old)), k=m)][:m]
        columns.append([round(x * unit, 4) for x in old + new])
    rows = [list(row) for row in zip(*columns)]
    return rows[:n], rows[n:]


def with_constants(rng):
    """Training rows with a constant feature, and new rows that break the constancy."""
    X, X_new = table(rng, rng.size(3, 12), 3, 2 + rng.case % 3)
    if rng.case % 8 == 7:  # With one row, every feature is constant.
        return [[rng.randint(-9, 9) for _ in X[0]]], X_new
    at = rng.case // 2 % len(X[0])
    value = rng.randint(1, 40) * (1, -1, 0)[rng.case % 3]
    for row in [*X, X_new[0]]:
        row[at] = value
    for row, gap in zip(X_new[1:], (rng.randint(1, 9), -rng.randint(1, 9))):
        row[at] = value + gap
    if rng.case % 2:  # Another feature that is constant but for one row.
        for index, row in enumerate(X):
            row[at - 1] = value + (index == len(X) - 2)
    return X, X_new
