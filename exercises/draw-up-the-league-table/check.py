from grader import changes, check

NAMES = ["Coots", "Doves", "Hawks", "Jays", "Kites", "Larks", "Owls", "Rooks", "Terns", "Wrens"]


def names(rng):
    """Three or more names, which run neither from A to Z nor from Z to A."""
    first, *others = sorted(rng.sample(NAMES, rng.size(3, 10)))
    return [*others, first]


def scores(rng, count):
    """Different numbers, out of order. As text, the 9 would sort above the rest."""
    *others, highest = sorted(rng.sample(range(10, 150), count - 1))
    return [9, highest, *others]


@check("Puts more points first, and leaves the list as it was", cases=6)
def by_points(code, rng):
    clubs = names(rng)
    # The fewer the points, the more the goals, so that goals must not count first.
    teams = [(name, n, 2 * (150 - n)) for name, n in zip(clubs, scores(rng, len(clubs)))]
    teams += [("Swans", 5, 120), ("Swifts", 6, 3)]  # No number of goals is worth a point.
    return code.league_table(teams), changes(code.league_table, teams)


@check("Settles equal points by goals", cases=6)
def by_goals(code, rng):
    clubs = names(rng)
    return code.league_table([(name, 12, n) for name, n in zip(clubs, scores(rng, len(clubs)))])


@check("Settles equal points and goals by name", cases=6)
def by_name(code, rng):
    teams = [(name, 12, 8) for name in ["Swifts", *names(rng), "Swans"]]
    return code.league_table(teams), code.league_table(teams[:1])
