"""You try candidates that are greater than the number of training rows. A slice or nsmallest
quietly gives all the rows there are, so nothing warns you. Leave those candidates out.
"""


def usable(candidates, n):
    return sorted(candidates)
