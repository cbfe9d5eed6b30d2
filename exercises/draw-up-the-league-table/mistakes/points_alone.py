"""You sort by points alone, so teams with equal points stay in the order in which they came. Put
the goals and the name in your key as well."""


def standing(team):
    return -team[1]
