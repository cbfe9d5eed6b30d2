"""You count the new brew when you work out the means and deviations, so an unusual brew changes the
ruler that it is measured with. Take them from the old brews alone.
"""


def classify_brew(brew, brews, labels, k):
    stats = statistics_of([*brews, brew])
    return vote(z_scores(brew, stats), [z_scores(row, stats) for row in brews], labels, k)
