"""You hold every food to alpha / m, which is Bonferroni's method. In Holm's, the divisor goes down
by one after each survivor."""


def survivors(p_values, alpha):
    return sorted(food for food, p in p_values.items() if p <= alpha / len(p_values))
