"""Your line takes square metres, but still gives a z-score. Undo the scaling of the bills as well,
with their own mean and deviation."""

right_line = unscale


def unscale(a, b, x_stats, y_stats):
    return right_line(a, b, x_stats, (0, 1))
