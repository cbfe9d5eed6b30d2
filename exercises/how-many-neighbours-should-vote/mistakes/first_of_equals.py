"""When candidates do equally well, you keep whichever is listed first. They come in any order, and
the smallest should win.
"""


def usable(candidates, n):
    return [k for k in candidates if k <= n]
