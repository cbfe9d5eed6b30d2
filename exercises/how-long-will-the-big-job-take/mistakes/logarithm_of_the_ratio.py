"""For n log n, you take the logarithm of how many times larger the job is. That shortcut works for
powers of n only. Work out each job's steps by itself, and then divide."""


def big_job_seconds(seconds, small, big, growth):
    return seconds * steps(big / small, growth)
