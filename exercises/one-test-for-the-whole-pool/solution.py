def tests_for_pool(size, rate):
    """The expected number of tests for one pool, which may be empty."""
    if size in (0, 1):
        return size
    all_clear = (1 - rate) ** size
    return 1 + size * (1 - all_clear)


def expected_tests(sheep, pool_size, rate):
    """The expected number of tests for the whole flock."""
    full, left = divmod(sheep, pool_size)
    for_each = tests_for_pool(pool_size, rate)
    return full * for_each + tests_for_pool(left, rate)
