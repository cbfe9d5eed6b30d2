from collections import defaultdict
from fractions import Fraction
from statistics import harmonic_mean


def report_card(actual, predicted):
    card = defaultdict(dict)
    for label in {*actual, *predicted}:
        hits = sum(a == p == label for a, p in zip(actual, predicted))
        precision = Fraction(hits, predicted.count(label) or 1)
        recall = Fraction(hits, actual.count(label) or 1)
        card[label].update(precision=precision, recall=recall, support=actual.count(label))
        card[label]["f1"] = harmonic_mean([precision, recall])
    return card
