"""This version is wrong when two shuffles give the same gap."""


def p_value(seen, gaps):
    return (sum(abs(gap) >= abs(seen) for gap in set(gaps)) + 1) / (len(set(gaps)) + 1)
