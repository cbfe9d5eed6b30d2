"""You return the two intercepts. The intercept comes first in a fit, so the first feature's
coefficient is at index 1."""


def crude_and_adjusted(lessons, background, lengths):
    together = [[count, *row] for count, row in zip(lessons, background)]
    return fit([[count] for count in lessons], lengths)[0], fit(together, lengths)[0]
