"""You compare the fault rates alone. A machine that makes most of the bolts can make most of the
faulty ones, even with a low rate. Bring in its share."""


def blame(shares, fault_rates):
    return {machine: rate / sum(fault_rates.values()) for machine, rate in fault_rates.items()}
