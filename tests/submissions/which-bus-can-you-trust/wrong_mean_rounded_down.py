import statistics


def steadiest(routes):
    def v(t):
        return statistics.mean((x - sum(t) // len(t)) ** 2 for x in t)

    return min(routes, key=lambda r: v(routes[r]))
