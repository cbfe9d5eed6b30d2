from math import comb


def below(mark, n, p):
    return sum(comb(n, k) * p**k * (1 - p) ** (n - k) for k in range(mark))


def tasting_trial(cups, skill, alpha):
    mark = 0
    while 1 - below(mark, cups, 0.5) > alpha:
        mark += 1
    return mark, 1 - below(mark, cups, 0.5), below(mark, cups, skill)
