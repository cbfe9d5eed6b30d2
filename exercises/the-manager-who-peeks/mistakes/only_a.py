"""You notice only when A is ahead. A lead for B makes z negative, so compare `abs(z)`."""


def names_a_winner(tasting, looks, limit):
    return any(z_score(tasting[:n]) >= limit for n in looks)
