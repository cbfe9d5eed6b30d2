def blame(shares, fault_rates):
    """Each machine's chance of having made a faulty bolt."""
    # Your code here.
