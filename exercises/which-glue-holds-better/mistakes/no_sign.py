"""Your t is never negative. Keep its sign, which says which glue did better."""

signed = welch


def welch(a, b):
    t, df = signed(a, b)
    return abs(t), df
