def league_table(teams):
    return [t[0] for t in sorted(teams, key=lambda t: (-100 * t[1] - t[2], t[0]))]
