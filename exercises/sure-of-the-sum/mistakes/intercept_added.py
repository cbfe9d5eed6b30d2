"""You add the intercept. It is in the prediction both before and after the change, so it is no part
of the difference."""

right_difference = difference


def difference(fit, change):
    return fit[0] + right_difference(fit, change)
