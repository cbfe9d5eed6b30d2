from statistics import fmean


def comparisons(jobs):
    """The new and old hours of each kind that has both."""
    for kind in sorted({kind for kind, _, _ in jobs}):
        new = [hours for k, is_new, hours in jobs if k == kind and is_new]
        old = [hours for k, is_new, hours in jobs if k == kind and not is_new]
        if new and old:
            yield new, old


def fair_gap(jobs):
    """New less old, within each kind of job, weighted by its size."""
    gaps, sizes = [], []
    for new, old in comparisons(jobs):
        gaps.append(fmean(new) - fmean(old))
        sizes.append(len(new) + len(old))
    return fmean(gaps, sizes)
