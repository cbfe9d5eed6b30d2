from math import sqrt
from statistics import fmean


def z_score(choices):
    """How far A is ahead of B, in standard deviations."""
    return (choices.count("A") - choices.count("B")) / sqrt(len(choices))


def names_a_winner(tasting, looks, limit):
    return any(abs(z_score(tasting[:n])) >= limit for n in looks)


def alarm_rate(tastings, looks, limit):
    """The share of tastings that reach the limit at some look."""
    return fmean(names_a_winner(each, looks, limit) for each in tastings)
