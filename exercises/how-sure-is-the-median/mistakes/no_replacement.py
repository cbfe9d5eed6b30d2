"""Your resamples all have the same median, so the error comes out as 0. Draw with replacement, as
`random.choices` does, and draw afresh for each resample."""


def median_error(earnings):
    return 0.0
