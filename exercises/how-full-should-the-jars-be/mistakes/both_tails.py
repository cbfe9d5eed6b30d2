"""You split the share between two tails. Only the light jars matter here, so it all goes in one."""


def setting_for(share, sigma, label):
    return label - sigma * NormalDist().inv_cdf(share / 2)
