"""You expect the same z-score again. Part of the mock mark was luck, which will not come back:
that is what r is for."""

right_mark = expected_mark


def expected_mark(mark, mock, final, r):
    return right_mark(mark, mock, final, 1)
