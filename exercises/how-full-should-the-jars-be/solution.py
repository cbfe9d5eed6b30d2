from statistics import NormalDist


def share_light(setting, sigma, label):
    """The share of jars that weigh less than the label says."""
    return NormalDist(setting, sigma).cdf(label)


def setting_for(share, sigma, label):
    """The mean weight at which this share of jars is light."""
    return label - sigma * NormalDist().inv_cdf(share)
