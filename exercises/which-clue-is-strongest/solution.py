from statistics import correlation


def strongest_clue(clues, prices):
    """The clue whose correlation with the prices is furthest from 0, and that correlation."""
    rs = {name: correlation(values, prices) for name, values in clues.items()}
    strongest = max(rs, key=lambda name: abs(rs[name]))
    return strongest, rs[strongest]
