from measurements import readings

from grader import check


@check("Compares groups of different sizes and spreads", cases=6, weight=2)
def typical(code, rng):
    count = rng.size(2, 12)
    steady, uneven = readings(rng, count, 60, 75), readings(rng, count + rng.randint(1, 5), 10, 70)
    return code.welch(uneven, steady) if rng.case % 2 else code.welch(steady, uneven)


@check("Copes when one glue always breaks at the same load", cases=2)
def constant(code, rng):
    alike, varied = [rng.randint(70, 90)] * rng.size(2, 5), readings(rng, rng.size(3, 8), 30, 69)
    return code.welch(varied, alike) if rng.case % 2 else code.welch(alike, varied)
