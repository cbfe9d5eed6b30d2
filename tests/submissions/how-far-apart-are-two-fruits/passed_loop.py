def distance(x, z):
    total = 0
    for i in range(len(x)):
        gap = z[i] - x[i]
        total += gap * gap
    return total**0.5
