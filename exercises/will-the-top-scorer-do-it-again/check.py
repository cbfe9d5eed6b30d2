from grader import check


def pupil(rng):
    """A mark that is not the mean, and two exams that differ in both mean and spread."""
    means, deviations = rng.sample(range(45, 66), 2), rng.sample(range(6, 13), 2)
    mock, final = map(list, zip(means, deviations))
    side = -1 if rng.case % 2 else 1
    return means[0] + side * rng.randint(2, 18), mock, final


@check("Predicts for marks above and below the mean", weight=2)
def typical(code, rng):
    return code.expected_mark(*pupil(rng), rng.randint(2, 9) / 10)


@check("Copes with correlations that are negative, zero or perfect", cases=8)
def unusual(code, rng):
    return code.expected_mark(*pupil(rng), [-0.5, 0, 1, -1][rng.case % 4])
