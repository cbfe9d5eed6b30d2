def blame(shares, fault_rates):
    """The probability that each machine made a bolt, given that it is faulty."""
    faulty = {machine: share * fault_rates[machine] for machine, share in shares.items()}
    total = sum(faulty.values())
    return {machine: share / total for machine, share in faulty.items()}
