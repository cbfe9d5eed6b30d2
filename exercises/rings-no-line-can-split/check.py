import cmath
import math

from grader import accuracy, at_least, check

# A closed curve gets nearly all of them right, and the best straight line about two in three.
GOOD = at_least(0.9)


def toadstools(rng, radii, counts):
    """Rows and labels, in no order: counts[kind] of each kind, about radii[kind] from the tree."""
    kinds = rng.sample([0, 1], sum(counts), counts=counts)
    spread = max(radii) / 16
    places = [
        cmath.rect(rng.gauss(radii[kind], spread), rng.uniform(0, math.tau)) for kind in kinds
    ]
    return [[round(place.real, 2), round(place.imag, 2)] for place in places], kinds


def score(code, training, new):
    X_new, kinds = new
    predicted = code.classify_rings(*training, X_new)
    share = accuracy(predicted, kinds)
    assert all(label in (0, 1) for label in predicted), "Each label must be 0 or 1."
    return share


@check("Tells the inner ring from the outer", expect=GOOD)
def rings(code, rng):
    radii = (2, 0.9)
    return score(code, toadstools(rng, radii, (60, 60)), toadstools(rng, radii, (100, 100)))


@check("Learns wider rings, with the other kind inside", expect=GOOD)
def other_way_round(code, rng):
    radii = (2.2, 4.5)
    return score(code, toadstools(rng, radii, (60, 90)), toadstools(rng, radii, (100, 100)))


@check("Names baskets of toadstools that each come from one ring", expect=GOOD)
def baskets(code, rng):
    radii = rng.sample([1.2, 3], 2)
    training = toadstools(rng, radii, (60, 60))
    picked = [toadstools(rng, radii, counts) for counts in [(80, 0), (0, 80)]]
    return sum(score(code, training, basket) for basket in picked) / len(picked)
