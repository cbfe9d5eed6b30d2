"""You pair the shares and the rates by position, but the two dictionaries may be in different
orders. Look each rate up by the machine's name."""

right_blame = blame


def blame(shares, fault_rates):
    return right_blame(shares, dict(zip(shares, fault_rates.values())))
