"""You give the share of the possible results that cover. They are not equally likely, so add up
their binomial probabilities."""


def chance_of_exactly(k, n, p):
    return 1 / (n + 1)
