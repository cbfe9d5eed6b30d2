"""You have the right times, but from earliest to latest. A quick customer can leave before a slow
one who was ahead of them. Note each time as its customer reaches the till."""

right_times = leaving_times


def leaving_times(minutes, tills):
    return sorted(right_times(minutes, tills))
