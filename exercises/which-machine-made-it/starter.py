def blame(shares, fault_rates):
    """The probability that each machine made a bolt, given that it is faulty."""
    # Your code here.
