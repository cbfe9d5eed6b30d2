from neighbours import EXTREMES, MAJORITIES, REPEATS, TIES, crowded_tie, decoy_poll, poll

from grader import check

SPECIES = ["blackbird", "cuckoo", "dunnock", "finch", "lark", "owl", "robin", "thrush", "wren"]


@check("The k nearest recordings vote, for any k from 1 to n", cases=8, weight=2)
def majority(code, rng):
    return code.classify_song(*poll(rng, MAJORITIES + EXTREMES, SPECIES))


@check("Distance is Euclidean, over every feature", cases=6)
def distance(code, rng):
    return code.classify_song(*decoy_poll(rng, SPECIES))


@check("A tied vote goes to the nearest of the tied species", cases=3 * len(TIES) + 1)
def ties(code, rng):
    # Each small ballot in all three orders, and then the large one.
    if rng.case == 3 * len(TIES):
        return code.classify_song(*crowded_tie(rng, SPECIES))
    return code.classify_song(*poll(rng, TIES, SPECIES))


@check("Repeated recordings and exact matches have one vote each", cases=2 * len(REPEATS))
def repeats(code, rng):
    return code.classify_song(*poll(rng, REPEATS, SPECIES))
