"""You have the right foods, in order of p-value. Return them in alphabetical order."""

alphabetical = survivors


def survivors(p_values, alpha):
    return sorted(alphabetical(p_values, alpha), key=p_values.get)
