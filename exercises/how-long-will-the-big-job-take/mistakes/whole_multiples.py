"""You divide with `//`, which throws away the fraction. A job may be two and a half times the work
of another, so use `/`."""


def big_job_seconds(seconds, small, big, growth):
    return seconds * (steps(big, growth) // steps(small, growth))
