"""You give the baseline a column. The columns then add up to the column of ones, and the fit has no
single answer. Leave it out."""


def columns(known, baseline):
    return sorted(set(known))
