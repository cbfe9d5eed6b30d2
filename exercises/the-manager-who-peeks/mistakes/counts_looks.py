"""You count every look that reaches the limit. He stops at the first, so a tasting counts once."""


def names_a_winner(tasting, looks, limit):
    return sum(abs(z_score(tasting[:n])) >= limit for n in looks)
