"""You start a run on every day, so the last few run off the end of the list. A slice does not
complain of that: it just comes out short. Stop at the last complete run."""


def moving_means(visitors, width):
    return [sum(visitors[start : start + width]) / width for start in range(len(visitors))]
