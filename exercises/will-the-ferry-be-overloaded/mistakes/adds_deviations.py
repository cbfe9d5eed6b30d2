"""You multiply the standard deviation by n, as if all the vehicles were heavy or light together.
It is the variances that add, so multiply by the square root of n."""


def total_bell(weights, n):
    return NormalDist(n * fmean(weights), n * pstdev(weights))
