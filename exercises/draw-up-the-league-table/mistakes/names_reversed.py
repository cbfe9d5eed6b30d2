"""Teams that are level come out from Z to A. Reversing a sort turns round every part of the key,
the name included. Turn round only the two numbers."""


def league_table(teams):
    ranked = sorted(teams, key=lambda team: (team[1], team[2], team[0]), reverse=True)
    return [name for name, _, _ in ranked]
