"""You have the z-score to expect in the final. Now turn it back into a mark."""


def expected_mark(mark, mock, final, r):
    return r * (mark - mock[0]) / mock[1]
