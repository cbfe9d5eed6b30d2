from statistics import fmean, pstdev

from measurements import readings

from grader import check


def river(rng, spike):
    """Calm readings with a spike, and a limit that the spike only just passes."""
    depths = readings(rng, rng.size(4, 20), 60, 80)
    odd = 70 + spike
    # The same odd reading twice must give two positions.
    for _ in range(1 + rng.case % 2):
        depths.insert(rng.randint(0, len(depths)), odd)
    z = abs(odd - fmean(depths)) / pstdev(depths)
    # So near that dividing by n − 1 misses it, yet far from any rounding error.
    return depths, round(z * 0.99, 2)


@check("Finds readings far above the mean")
def high(code, rng):
    return code.odd_readings(*river(rng, rng.randint(50, 65)))


@check("Finds readings far below the mean, and those on both sides")
def low(code, rng):
    depths, limit = river(rng, -rng.randint(50, 65))
    if rng.case % 3 == 2:
        depths, limit = [*depths, 135], 1.05
    return code.odd_readings(depths, limit)


@check("Flags nothing when nothing is odd, and only then", cases=6)
def calm(code, rng):
    level = [rng.randint(60, 80)] * [4, 1, 2][rng.case % 3]
    depths, limit = river(rng, rng.randint(50, 65))
    return [
        code.odd_readings(level, limit),
        code.odd_readings(depths, round(limit + 0.1, 2)),
        code.odd_readings(depths, limit),
    ]
