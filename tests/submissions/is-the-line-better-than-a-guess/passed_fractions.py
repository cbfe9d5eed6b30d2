from fractions import Fraction
from statistics import mean


def line_vs_guess(*lists):
    xs, ys, new_xs, new_ys = ([Fraction(v) for v in each] for each in lists)
    slope = (mean(x * y for x, y in zip(xs, ys)) - mean(xs) * mean(ys)) / (
        mean(x * x for x in xs) - mean(xs) ** 2
    )
    line = mean((mean(ys) + slope * (x - mean(xs)) - y) ** 2 for x, y in zip(new_xs, new_ys))
    return [line, mean((mean(ys) - y) ** 2 for y in new_ys)]
