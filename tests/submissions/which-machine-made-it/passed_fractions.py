from fractions import Fraction


def blame(shares, fault_rates):
    total = sum(Fraction(shares[m]) * Fraction(fault_rates[m]) for m in shares)
    return {m: Fraction(shares[m]) * Fraction(fault_rates[m]) / total for m in sorted(shares)}
