"""You compare the gap between the slowest and the quickest journey. That hears from only two
journeys, and the variance hears from them all."""


def steadiest(routes):
    return min(routes, key=lambda name: max(routes[name]) - min(routes[name]))
