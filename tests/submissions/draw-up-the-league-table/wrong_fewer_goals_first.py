def league_table(teams):
    return [team[0] for team in sorted(teams, key=lambda t: (-t[1], t[2], t[0]))]
