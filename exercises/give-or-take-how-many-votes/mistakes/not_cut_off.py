"""Your interval can run below 0 or above 1. Cut it off at both ends."""


def poll_interval(yes, asked, confidence):
    share = yes / asked
    reach = multiplier(confidence) * sqrt(share * (1 - share) / asked)
    return share - reach, share + reach
