"""You carry on after a food has failed, so a larger p-value can survive where a smaller one did
not. Stop at the first failure."""


def survivors(p_values, alpha):
    ranked = enumerate(sorted(p_values, key=p_values.get))
    return sorted(food for i, food in ranked if p_values[food] <= alpha / (len(p_values) - i))
