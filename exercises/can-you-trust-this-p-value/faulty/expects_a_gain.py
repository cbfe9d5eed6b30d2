"""This version is wrong when the real gap is negative, and some shuffled gaps are nearer to 0."""


def p_value(seen, gaps):
    return (sum(abs(gap) >= seen for gap in gaps) + 1) / (len(gaps) + 1)
