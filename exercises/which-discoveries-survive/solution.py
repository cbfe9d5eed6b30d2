def survivors(p_values, alpha):
    """The foods that Holm's method keeps, in alphabetical order."""
    kept = []
    for food in sorted(p_values, key=p_values.get):
        if p_values[food] > alpha / (len(p_values) - len(kept)):
            break
        kept.append(food)
    return sorted(kept)
