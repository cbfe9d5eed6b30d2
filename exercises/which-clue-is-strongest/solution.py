from statistics import correlation


def strongest_clue(clues, prices):
    """The most strongly correlated clue, and its correlation."""
    rs = {name: correlation(clues[name], prices) for name in clues}
    strongest = max(rs, key=lambda name: abs(rs[name]))
    return strongest, rs[strongest]
