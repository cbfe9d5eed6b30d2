def share_light(setting, sigma, label):
    """The share of jars that weigh less than the label says."""
    # Your code here.


def setting_for(share, sigma, label):
    """The mean weight at which this share of jars is light."""
    # Your code here.
