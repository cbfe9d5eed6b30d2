"""You count only the full pools. The sheep that are left over need testing too."""


def expected_tests(sheep, pool_size, rate):
    return sheep // pool_size * tests_for_pool(pool_size, rate)
