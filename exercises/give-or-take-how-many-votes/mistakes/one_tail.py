"""Your interval is too narrow, because `inv_cdf(confidence)` leaves the whole of the rest in each
tail. Put half of it in each: for 0.95, ask for 0.975."""


def multiplier(confidence):
    return NormalDist().inv_cdf(confidence)
