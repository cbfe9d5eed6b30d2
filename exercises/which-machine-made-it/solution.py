def blame(shares, fault_rates):
    """Each machine's chance of having made a faulty bolt."""
    faulty = {name: shares[name] * fault_rates[name] for name in shares}
    total = sum(faulty.values())
    return {name: share / total for name, share in faulty.items()}
