import math

from grader import check

EQUIVALENT = {
    "zip(x, z) -> zip(z, x)": "A gap is the same from either end.",
    "gaps(x, z) -> gaps(z, x)": "A gap is the same from either end.",
}


def points(rng, unit=None):
    """Two points whose gaps differ in size and in sign. The largest takes each place in turn."""
    n = rng.size(2, 8)
    sizes = sorted(rng.sample(range(1, 10 + n), n), reverse=True)
    gaps = [size * (-1) ** (rank + rng.case) for rank, size in enumerate(sizes)]
    gaps.insert((0, n, n // 2)[rng.case % 3], gaps.pop(0))
    x = [rng.randint(-9, 9) for _ in gaps]
    z = [a + gap for a, gap in zip(x, gaps)]
    unit = unit or (1, 1, 0.1, 0.013)[rng.case % 4]
    return [round(a * unit, 3) for a in x], [round(b * unit, 3) for b in z]


@check("Manhattan and Euclidean: p is 1 or 2", cases=6)
def familiar(code, rng):
    x, z = points(rng)
    return code.minkowski(x, z, 1), code.minkowski(x, z, 2)


@check("Any other finite p, whole or not", cases=8)
def general(code, rng):
    p = (3, 1.5, 4, 2.5, 5, 1.1, 7.0, 2.0)[rng.case % 8]
    return code.minkowski(*points(rng), p)


@check("Chebyshev: p is infinite, and a large p is not", cases=8)
def infinite(code, rng):
    if rng.case % 8 < 6:
        return code.minkowski(*points(rng), math.inf)
    # With two equal gaps, even p = 100 is 0.7% above the largest gap.
    gap = rng.randint(5, 19) / 10
    return code.minkowski([0.0, gap], [gap, 0.0], (30, 100)[rng.case % 2])


@check("Equal points, equal gaps and a single feature", cases=4)
def edges(code, rng):
    p = (3, math.inf, 1, 2)[rng.case % 4]
    x, z = points(rng, unit=1)
    shifted = [x[0], *(a + 3 for a in x)]
    pairs = [(x, x), (x[:1], z[:1]), ([x[0], *x], shifted)]
    return [code.minkowski(one, other, p) for one, other in pairs]
