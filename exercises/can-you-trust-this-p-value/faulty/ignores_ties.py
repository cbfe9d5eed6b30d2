"""This version is wrong when a shuffled gap is exactly as far from 0 as the real one."""


def p_value(seen, gaps):
    return (sum(abs(gap) > abs(seen) for gap in gaps) + 1) / (len(gaps) + 1)
