from songs import songs

from grader import attribute, check


@check("Keeps a total", cases=2)
def keeps(code, rng):
    tally = code.Tally()
    for song in songs(rng):
        tally.add(song)
    return attribute(tally, "total")
