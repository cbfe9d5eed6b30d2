"""When candidates do equally well, you keep the largest. That happens with >= in a loop, or with
the max of (accuracy, k) pairs. The smallest should win.
"""


def usable(candidates, n):
    return sorted((k for k in candidates if k <= n), reverse=True)
