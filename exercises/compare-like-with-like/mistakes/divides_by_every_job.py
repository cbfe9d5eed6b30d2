"""You divide by the number of all the jobs, which counts a kind that you left out as a gap of 0.
Divide by the jobs in the kinds that you kept."""

right_gap = fair_gap


def fair_gap(jobs):
    kept = sum(len(new + old) for new, old in comparisons(jobs))
    return right_gap(jobs) * kept / len(jobs)
