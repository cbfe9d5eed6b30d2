def survivors(p_values, alpha):
    adjusted, highest = {}, 0
    for i, (p, food) in enumerate(sorted((p, food) for food, p in p_values.items())):
        adjusted[food] = highest = max(highest, p * (len(p_values) - i))
    return sorted(food for food in adjusted if adjusted[food] <= alpha)
