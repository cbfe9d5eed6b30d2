"""You always use 1.96, which is rounded, and is only for 95%. Work z out from `confidence`."""


def multiplier(confidence):
    return 1.96
