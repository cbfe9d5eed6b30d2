"""You use r as the slope from marks to marks. It is the slope only between z-scores, and the two
exams have different standard deviations."""


def expected_mark(mark, mock, final, r):
    return final[0] + r * (mark - mock[0])
