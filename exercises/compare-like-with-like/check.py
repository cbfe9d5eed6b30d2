from grader import check

KINDS = ["tyre", "brakes", "exhaust", "clutch"]


def garage(rng):
    """Jobs in which the slower kinds are more common, and more often done the new way."""
    jobs, sign = [], 1 if rng.case % 3 == 2 else -1
    for rank, kind in enumerate(KINDS[: rng.size(2, 4)]):
        usual, gap = 10 + 20 * rank, sign * (3 + 5 * rank)
        jobs += [(kind, False, usual + rng.randint(0, 2)) for _ in range(3 if rank == 0 else 1)]
        jobs += [(kind, True, usual + gap + rng.randint(0, 2)) for _ in range(1 + 3 * rank)]
    return jobs


@check("Compares within each kind, and weights by its jobs", cases=6, weight=2)
def both_methods(code, rng):
    jobs = garage(rng)
    return code.fair_gap(rng.sample(jobs, len(jobs)))


@check("Leaves out a kind that offers no comparison", cases=4)
def one_method(code, rng):
    jobs = [*garage(rng), ("horn", rng.case % 2 == 0, rng.randint(1, 5))]
    return code.fair_gap(rng.sample(jobs, len(jobs)))
