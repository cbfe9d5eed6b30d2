"""You standardise the old brews, but compare them with the new brew in its own units. The new brew
needs the same means and deviations applied to it.
"""


def classify_brew(brew, brews, labels, k):
    stats = statistics_of(brews)
    query = [x for x, (_, deviation) in zip(brew, stats) if deviation > 0]
    return vote(query, [z_scores(row, stats) for row in brews], labels, k)
