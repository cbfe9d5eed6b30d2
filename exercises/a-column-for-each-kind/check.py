from grader import check, raised

KINDS = ["tent", "van", "hut", "yurt", "caravan", "pod"]


def last_year(rng, fewest=2):
    """Labels with repeats, first seen out of order; their kinds; and a baseline."""
    kinds = sorted(rng.sample(KINDS, rng.size(fewest, 5)), reverse=True)
    known = kinds + rng.choices(kinds, k=rng.size(1, 5))
    return known, kinds, kinds[rng.case % len(kinds)]


@check("Makes a column for each kind but the baseline", cases=6, weight=2)
def every_kind(code, rng):
    known, _, baseline = last_year(rng)
    return code.indicators(known, baseline, rng.sample(known, len(known)))


@check("Keeps the column of a kind that nobody has booked", cases=4)
def missing_kind(code, rng):
    known, kinds, baseline = last_year(rng, fewest=3)
    absent = rng.choice([kind for kind in kinds if kind != baseline])
    return code.indicators(known, baseline, [kind for kind in known if kind != absent])


@check("Refuses a kind that the model has never seen", cases=3)
def unknown_kind(code, rng):
    known, kinds, baseline = last_year(rng)
    labels = kinds[:2]
    labels.insert(rng.case % 3, "boat")
    return raised(code.indicators, known, baseline, labels)
