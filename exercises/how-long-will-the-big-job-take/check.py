from grader import check


def forecast(code, rng, growth):
    small = 10 * rng.size(1, 100)
    # Never a whole multiple, so that dividing with // shows.
    big = small * rng.randint(2, 50) + small // 2
    return code.big_job_seconds(rng.randint(3, 20) / 2, small, big, growth)


@check("Scales up a linear job", cases=5)
def linear(code, rng):
    return forecast(code, rng, "linear")


@check("Scales up a quadratic job", cases=5)
def quadratic(code, rng):
    return forecast(code, rng, "quadratic")


@check("Scales up an n log n job", cases=5)
def n_log_n(code, rng):
    return forecast(code, rng, "n log n")
