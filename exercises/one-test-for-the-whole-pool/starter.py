def expected_tests(sheep, pool_size, rate):
    """The expected number of tests for the whole flock."""
    # Your code here.
