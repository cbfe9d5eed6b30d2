def expected_mark(mark, mock, final, r):
    slope = r * final[1] / mock[1]
    intercept = final[0] - slope * mock[0]
    return intercept + slope * mark
