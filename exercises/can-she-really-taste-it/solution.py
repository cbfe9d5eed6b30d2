from math import comb


def chance_of_passing(mark, cups, p):
    """The probability of getting at least `mark` cups right."""
    scores = range(mark, cups + 1)
    return sum(comb(cups, k) * p**k * (1 - p) ** (cups - k) for k in scores)


def pass_mark(cups, alpha):
    """The lowest mark that a guesser reaches rarely enough."""
    marks = range(cups + 2)
    return min(m for m in marks if chance_of_passing(m, cups, 0.5) <= alpha)


def tasting_trial(cups, skill, alpha):
    """The pass mark, and the chances of a type I and a type II error."""
    mark = pass_mark(cups, alpha)
    type_1 = chance_of_passing(mark, cups, 0.5)
    return mark, type_1, 1 - chance_of_passing(mark, cups, skill)
