"""You judge each tasting by its last look. By then the manager may have stopped: a lead at any look
counts, even if it fades."""


def names_a_winner(tasting, looks, limit):
    return abs(z_score(tasting[: looks[-1]])) >= limit
