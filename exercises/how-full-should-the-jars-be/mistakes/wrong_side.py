"""Your setting is on the wrong side of the label. For few jars to be light, the mean must be above
the label. The z-score of a small share is negative, so subtract it."""


def setting_for(share, sigma, label):
    return NormalDist(label, sigma).inv_cdf(share)
