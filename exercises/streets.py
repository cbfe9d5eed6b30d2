"""Cases for the exercises on a linear classifier, with each example placed on purpose.

An example's **agreement** is y(w·x + b): 1 on its own kerb, 0 on the boundary, and negative beyond.
"""


def street(rng, agreements):
    """w, b, X and y, with these agreements. The first example takes each place and side in turn."""
    features = (2, 3, 2, 1, 5)[rng.case % 5]
    w = [rng.choice([-4, -3, 3, 4, 5]) for _ in range(features)]
    b = rng.choice([-7, -5, -3, 3, 5, 7])
    # One feature is solved for. Dividing by 2 keeps it exact, and short enough to read.
    free = rng.randrange(features)
    w[free] = rng.choice([-2, 2])

    def example(agreement, label):
        x = [0 if i == free else rng.choice([-3, -2, -1, 1, 2, 3]) for i in range(features)]
        rest = (label * agreement - b - sum(a * c for a, c in zip(w, x))) / w[free]
        x[free] = int(rest) if rest.is_integer() else rest
        return x, label

    first, *others = [example(a, (-1) ** (i + rng.case)) for i, a in enumerate(agreements)]
    rng.shuffle(others)
    others.insert((0, len(others), len(others) // 2)[rng.case % 3], first)
    return w, b, [x for x, _ in others], [label for _, label in others]
