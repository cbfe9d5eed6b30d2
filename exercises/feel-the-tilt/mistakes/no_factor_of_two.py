"""Each tilt is half of what it should be. When an error grows a little, its square grows by twice
the error times as much."""

right_gradient = curve_gradient


def curve_gradient(a, b, c, xs, ys):
    return [tilt / 2 for tilt in right_gradient(a, b, c, xs, ys)]
