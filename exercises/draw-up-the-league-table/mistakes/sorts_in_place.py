"""Your table is right, but `teams.sort()` rearranges the caller's own list. Make a new list
instead."""


def league_table(teams):
    teams.sort(key=standing)
    return [name for name, _, _ in teams]
