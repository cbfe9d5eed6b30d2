"""Actual and predicted labels, for the exercises on the confusion matrix and its ratios.

Outcomes are built as (actual, predicted) pairs, so that a check can put in just the ones it needs.
"""

DISEASES = ["asthma", "cold", "flu", "gout", "hay fever", "measles", "mumps"]


def outcomes(rng, labels, count):
    """Outcomes of which about half are right."""
    actual = rng.choices(labels, k=count)
    return [(label, rng.choice([label, rng.choice(labels)])) for label in actual]


def lopsided(label, other):
    """Outcomes in which the label's precision is 1/3 and its recall 1/2."""
    return [(label, label), (label, other), (other, label), (other, label)]


def columns(pairs):
    """The lists `actual` and `predicted`."""
    return [actual for actual, _ in pairs], [predicted for _, predicted in pairs]


def shuffled(rng, pairs):
    """The lists `actual` and `predicted`, in a random order."""
    return columns(rng.sample(pairs, len(pairs)))
