from measurements import paired

from grader import check

EQUIVALENT = {
    "x - rain_mean -> x + rain_mean": "The crop's deviations add up to 0, so any shift cancels.",
    "y - crop_mean -> y + crop_mean": "The rain's deviations add up to 0, so any shift cancels.",
}


@check("Finds the covariance of lists that rise together")
def rising(code, rng):
    return code.covariance(*paired(rng, rng.size(3, 30), slope=2))


@check("Gives a negative answer when one falls as the other rises")
def falling(code, rng):
    return code.covariance(*paired(rng, rng.size(3, 30), slope=-2))


@check("Counts repeated plots, and copes with a single one", cases=5)
def unusual(code, rng):
    rain, crop = paired(rng, rng.size(2, 10), slope=1)
    # The first plot comes again, and then its rain comes with another crop.
    repeated = code.covariance([*rain, rain[0], rain[0]], [*crop, crop[0], crop[0] + 30])
    return repeated, code.covariance(rain[:1], crop[:1])
