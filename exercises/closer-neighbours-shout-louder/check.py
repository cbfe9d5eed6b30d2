import math

from neighbours import decoy_poll, in_turn, ordered, point

from grader import check

MUSHROOMS = ["blewit", "cep", "chanterelle", "inkcap", "morel", "oyster", "parasol", "puffball"]

EQUIVALENT = {"1 / distance -> 2 / distance": "Doubling every weight changes no winner."}

# A contest gives each label's distances, and k. The first label wins, mostly by a few per cent.
# Weights that fall faster than 1 / distance lose some, and those that fall slower lose others.
WEIGHTS = [
    ([[2], [4, 5, 10]], 3),
    ([[3, 3.6], [1.8, 4], [9]], 3),
    ([[1], [2, 2.2, 2.4], [5]], 3),
    ([[4, 4.4, 4.8, 5.2, 5.6], [1, 6], [9]], 6),
    ([[1], [4, 4.2, 4.4, 4.6, 4.8], [9]], 5),
    ([[3, 3.4], [2.5, 7, 8], [2]], 5),
]
EXTREMES = [
    ([[2], [2.2, 2.4], [5]], 1),
    ([[4, 5, 9], [2], [3]], 5),
    ([[2, 3], [9]], 3),
    ([[3]], 1),
    ([[11 + i / 10 for i in range(12)], [1], [20]], 13),  # It takes all twelve to win.
]
REPEATS = [([[3, 3], [2, 4]], 3), ([[3, 4], [2], [3, 9]], 4)]
EXACT = [
    ([[0], [0.2, 0.3, 0.4], [5]], 4),
    ([[0], [1, 2]], 1),
    ([[0, 0], [1, 2, 3], [4]], 6),
]


def staged(rng, contests, units):
    """(query, X, y, k) for the contest whose turn it is, with distances in one of the units."""
    (teams, k), lap = in_turn(rng, contests)
    query, unit = point(rng, rng.size(2, 4)), units[lap % len(units)]
    spots = {distance: spot(rng, query, distance) for team in teams for distance in team}
    names = rng.sample(MUSHROOMS, len(teams))
    voters = sorted((distance, name) for team, name in zip(teams, names) for distance in team)
    voters = ordered(rng, voters, lap)
    query, *X = (scaled(row, unit) for row in [query, *(spots[d] for d, _ in voters)])
    return query, X, [name for _, name in voters], k


def spot(rng, query, distance):
    direction = [rng.random() - 0.5 for _ in query]
    return [x + dx * distance / math.hypot(*direction) for x, dx in zip(query, direction)]


def scaled(row, unit):
    return [float(f"{x * unit:.4g}") for x in row]


# Small units expose weights such as 1 / (distance + 0.001), and large ones rounded weights.
@check("The k nearest vote, with weights of 1 / distance", cases=3 * len(WEIGHTS), weight=2)
def weights(code, rng):
    return code.weighted_vote(*staged(rng, WEIGHTS, units=(1, 0.0001, 1000)))


@check("Works for k of 1 and n, and with repeated rows", cases=21)
def edges(code, rng):
    return code.weighted_vote(*staged(rng, EXTREMES + REPEATS, units=[1]))


@check("Distance is Euclidean, over every feature", cases=6)
def distance(code, rng):
    return code.weighted_vote(*decoy_poll(rng, MUSHROOMS))


# In the smallest unit, the others outweigh a match that was given a merely large weight.
@check("A row at distance 0 wins outright", cases=3 * len(EXACT))
def exact(code, rng):
    return code.weighted_vote(*staged(rng, EXACT, units=(1, 0.01, 1e-15)))
