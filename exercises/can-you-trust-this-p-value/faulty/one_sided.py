"""This version is wrong when a shuffled gap is large and negative."""


def p_value(seen, gaps):
    return (sum(gap >= abs(seen) for gap in gaps) + 1) / (len(gaps) + 1)
