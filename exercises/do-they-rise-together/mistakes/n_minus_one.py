"""You divide by n − 1, as `statistics.covariance` and numpy's `cov` do. This exercise asks for the
plain mean of the products."""

right_covariance = covariance


def covariance(rain, crop):
    return right_covariance(rain, crop) * len(rain) / (len(rain) - 1)
