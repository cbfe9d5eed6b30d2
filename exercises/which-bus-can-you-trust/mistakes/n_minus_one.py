"""You divide by n − 1, as `statistics.variance` and `stdev` do. This exercise asks for n."""


def steadiest(routes):
    def estimate(name):
        n = len(routes[name])
        return variance(routes[name]) * n / (n - 1)

    return min(routes, key=estimate)
