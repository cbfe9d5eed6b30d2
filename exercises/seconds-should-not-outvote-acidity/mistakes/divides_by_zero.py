"""A feature with the same value in every brew has a deviation of 0, and you divide by it. Such a
feature cannot tell the brews apart, so leave it out, of the new brew too.
"""


def z_scores(row, stats):
    return [(x - mean) / deviation for x, (mean, deviation) in zip(row, stats)]
