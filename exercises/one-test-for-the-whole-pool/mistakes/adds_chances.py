"""You take the chance of an infected pool to be its size times the rate. That counts a pool with
two infected sheep twice. Use 1 less the chance that all are clear."""


def tests_for_pool(size, rate):
    return size if size < 2 else 1 + size * size * rate
