from grader import check


def answer(code, rng, trips, count):
    litres = rng.sample(range(3, 60), trips)
    rates = rng.sample(range(80, 160), trips)
    km = [fuel * rate / 10 for fuel, rate in zip(litres, rates)]
    resamples = [rng.choices(range(trips), k=trips) for _ in range(count - 1)]
    # One resample always repeats a trip, and leaves another out.
    return code.economy_and_error(km, litres, [*resamples, [1, *range(1, trips)]])


@check("Finds the economy and its error from a few resamples", cases=5)
def few(code, rng):
    return answer(code, rng, rng.size(3, 8), rng.size(2, 6))


@check("Finds them for a longer log", cases=2)
def many(code, rng):
    return answer(code, rng, rng.size(8, 25), rng.size(10, 60))
