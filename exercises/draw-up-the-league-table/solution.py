def standing(team):
    """A key that is smallest for the best team."""
    name, points, goals = team
    return -points, -goals, name


def league_table(teams):
    """The teams' names, from the top of the table to the bottom."""
    return [name for name, _, _ in sorted(teams, key=standing)]
