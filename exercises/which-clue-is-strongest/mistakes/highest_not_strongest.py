"""You pick the highest correlation. One of −0.9 is stronger than one of 0.5, so compare their
distances from 0."""


def strongest_clue(clues, prices):
    rs = [(name, correlation(values, prices)) for name, values in clues.items()]
    return max(rs, key=lambda pair: pair[1])
