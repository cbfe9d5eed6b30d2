"""You compare all the new jobs with all the old ones. That is the crude gap, which blames the
method for the kind of job. Find a gap within each kind."""

right_gap = fair_gap


def fair_gap(jobs):
    return right_gap([("any", is_new, hours) for _, is_new, hours in jobs])
