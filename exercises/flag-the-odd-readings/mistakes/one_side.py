"""You flag only the readings that are far above the mean. One far below it is just as odd, though
its z-score is negative."""

both_sides = odd_readings


def odd_readings(depths, limit):
    return [at for at in both_sides(depths, limit) if depths[at] > fmean(depths)]
