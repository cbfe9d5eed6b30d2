"""Every sign is the wrong way round. The gradient says how fast the loss rises, so take each error
as the prediction minus the label."""

right_gradient = curve_gradient


def curve_gradient(a, b, c, xs, ys):
    return [-tilt for tilt in right_gradient(a, b, c, xs, ys)]
