from grader import check

EQUIVALENT = {"zip(means, sizes) -> zip(sizes, means)": "A product is the same either way round."}


@check("Gives every pupil an equal say", weight=2)
def typical(code, rng):
    count = rng.size(2, 12)
    return code.overall_mean(rng.sample(range(30, 96), count), rng.sample(range(1, 33), count))


@check("Copes with one class, and with classes that are alike", cases=6)
def unusual(code, rng):
    mean, size = rng.randint(30, 60) + 0.25, 4 * rng.randint(1, 8)
    if rng.case % 2:
        return code.overall_mean([mean], [size])
    return code.overall_mean([mean, mean, mean + 20, mean], [size, size, size, size + 4])
