"""You give every kind the same say. Weight each gap by the number of jobs of that kind."""


def fair_gap(jobs):
    return fmean(fmean(new) - fmean(old) for new, old in comparisons(jobs))
