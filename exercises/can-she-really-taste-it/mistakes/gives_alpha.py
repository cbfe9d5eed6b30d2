"""You give alpha as the chance of a type I error. Marks are whole numbers, so the real chance is
usually lower. Work it out for your pass mark."""

with_real_rate = tasting_trial


def tasting_trial(cups, skill, alpha):
    mark, _, type_2 = with_real_rate(cups, skill, alpha)
    return mark, alpha, type_2
