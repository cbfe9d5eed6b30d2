def descend(xs, ys, rate, steps):
    a = b = 0
    for _ in range(steps):
        da = 2 * sum(a + b * x - y for x, y in zip(xs, ys)) / len(xs)
        db = 2 * sum((a + b * x - y) * x for x, y in zip(xs, ys)) / len(xs)
        if abs(rate * da) < 0.2:
            break
        a, b = a - rate * da, b - rate * db
    return a, b
