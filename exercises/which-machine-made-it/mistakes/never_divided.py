"""Your products are shares of all the bolts. But you know that this bolt is faulty, so they should
be shares of the faulty ones, and add up to 1."""


def blame(shares, fault_rates):
    return {machine: share * fault_rates[machine] for machine, share in shares.items()}
