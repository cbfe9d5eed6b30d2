from deliveries import distances, exact_distance, times

from grader import check, raised

EQUIVALENT = {"zip(dxs, dys) -> zip(dys, dxs)": "A product is the same either way round."}


@check("Finds the intercept and the slope", weight=2)
def typical(code, rng):
    km = rng.sample(range(1, 40), rng.size(3, 30))
    return code.fit_line(km, [round(each) for each in times(rng, km)])


@check("Fits lines that fall, lie flat or start below zero", cases=8)
def unusual(code, rng):
    # Two far apart, so that even the normal equations find a slope of 0 to nine places.
    km = [20, 5, *(round(each + 5, 1) for each in distances(rng, rng.size(0, 20)))]
    falling = times(rng, km, intercept=90, slope=-3)
    late_start = times(rng, km, intercept=-20, slope=6)
    # Equal times are no fault: their line is flat.
    flat = [rng.randint(10, 30)] * len(km)
    return code.fit_line(km, [falling, late_start, flat][rng.case % 3])


@check("Counts every delivery when distances repeat", cases=6)
def repeats(code, rng):
    usual = exact_distance(rng)
    km = [usual] * rng.size(3, 12)
    minutes = times(rng, km)
    minutes[:2] = [minutes[-1], minutes[-1] + 4]
    # A single other distance settles the line, wherever it stands and however close it is.
    at = [2, len(km), 0][rng.case % 3]
    km.insert(at, usual + (0.125 if rng.case % 2 else 2))
    minutes.insert(at, max(minutes) + 1)
    return code.fit_line(km, minutes)


@check("Raises ValueError when all the distances are equal, and only then", cases=5)
def all_equal(code, rng):
    # These counts divide exactly, so every way of taking the mean agrees.
    km = [exact_distance(rng)] * [2, 1, 4, 8, 16][rng.case % 5]
    minutes = times(rng, km)
    return raised(code.fit_line, km, minutes), code.fit_line([*km, 15], [*minutes, 50])
