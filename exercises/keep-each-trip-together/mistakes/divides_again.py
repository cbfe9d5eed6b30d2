"""You divide by the root of the number of resamples. Their standard deviation already is the
standard error: more resamples do not make the van's log any longer."""

undivided = stdev


def stdev(values):
    return undivided(values) / len(values) ** 0.5
