"""This version does not count the real deal. What should it give when no shuffle is as extreme?"""


def p_value(seen, gaps):
    return sum(abs(gap) >= abs(seen) for gap in gaps) / len(gaps)
