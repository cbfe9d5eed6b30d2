"""You use the height of the bell, `pdf`. A share is an area under it, which `cdf` gives."""


def share_light(setting, sigma, label):
    return NormalDist(setting, sigma).pdf(label)
