from operator import itemgetter


def league_table(teams):
    table = sorted(teams)
    table.sort(key=itemgetter(1, 2), reverse=True)
    return [row[0] for row in table]
