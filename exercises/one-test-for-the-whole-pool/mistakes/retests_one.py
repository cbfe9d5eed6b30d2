"""You test a pool of one again when it is infected. The first test has already said which sheep it
is."""


def tests_for_pool(size, rate):
    return 1 + size * (1 - (1 - rate) ** size) if size else 0
