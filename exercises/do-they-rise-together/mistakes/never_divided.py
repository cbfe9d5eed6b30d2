"""You add up the right products, but never divide. The covariance is their mean."""

right_covariance = covariance


def covariance(rain, crop):
    return right_covariance(rain, crop) * len(rain)
