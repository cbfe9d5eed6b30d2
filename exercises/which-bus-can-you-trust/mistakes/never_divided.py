"""You compare sums of squares, so a route looks worse just for being timed more often. Divide each
sum by that route's number of journeys."""


def steadiest(routes):
    return min(routes, key=lambda name: variance(routes[name]) * len(routes[name]))
