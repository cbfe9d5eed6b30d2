from grader import check

WEATHER = ["red sky", "sun", "rain", "frost", "wind", "fog"]


def diary(rng, both):
    """Days, an event and a condition. The two are never equally common, so their order matters."""
    event, given = rng.sample(WEATHER, 2)
    given_alone, event_alone = rng.sample(range(1, rng.size(3, 15)), 2)
    days = [rng.sample([event, given], 2) for _ in range(both)]
    # "no sun" holds "sun", which catches a search inside the notes.
    days += [[given, f"no {event}"]] * given_alone + [[event, f"no {given}"]] * event_alone + [[]]
    rng.shuffle(days)
    return days, event, given


@check("Finds the share among the days that match", weight=2)
def typical(code, rng):
    return code.chance(*diary(rng, both=rng.size(1, 12)))


@check("Tells a chance of 0 from a diary that cannot say", cases=5)
def never(code, rng):
    days, event, given = diary(rng, both=0)
    return code.chance(days, event, given), code.chance(days, event, "snow")
