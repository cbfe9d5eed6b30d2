"""You measure distance in the features' own units, so the one with the largest numbers decides
every vote. Turn the rows into z-scores first, and make sure that it is those you measure.
"""


def z_scores(row, stats):
    return row
