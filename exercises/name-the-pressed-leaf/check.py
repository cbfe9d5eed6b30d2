from grader import accuracy, at_least, check

TREES = ["alder", "ash", "beech", "birch", "elm", "hazel", "lime", "maple", "oak", "willow"]

# Where each tree's leaves centre. Every two trees differ in two features, by 4 deviations each.
SHAPES = [(0, 0, 0), (0, 4, 4), (4, 0, 4), (4, 4, 0)]

GOOD = at_least(0.8)

EQUIVALENT = {
    "x - mean -> x + mean": "Moving every row alike changes no distance.",
    "query, X, y, k=7 -> query, X, y, k=6": "Any k from 3 to 9 is meant to pass.",
    "query, X, y, k=7 -> query, X, y, k=8": "Any k from 3 to 9 is meant to pass.",
    ":k -> :k + 1": "Any k from 3 to 9 is meant to pass.",
}


class Cupboard:
    """Leaves with three telling features in small units, and a useless one in large units."""

    def __init__(self, rng, trees=4):
        self.rng = rng
        self.shapes = dict(zip(rng.sample(TREES, trees), rng.sample(SHAPES, trees)))
        # The useless feature's units are so large that, unscaled, it alone picks the neighbours.
        self.units = [0.01, 0.1, rng.choice([0.02, 0.05]), 1000]
        self.order = rng.sample(range(4), 4)

    def leaf(self, tree):
        sizes = [self.rng.gauss(10 + centre, 1) for centre in (*self.shapes[tree], 0)]
        return [round(sizes[i] * self.units[i], 3 if i < 3 else None) for i in self.order]

    def leaves(self, n, trees=()):
        trees = list(trees or self.shapes)
        names = self.rng.sample(trees * (n // len(trees)), n)
        return [self.leaf(name) for name in names], names

    def training(self, n):
        """Named leaves, of which 1 in 25 has the wrong name, so that voting is worth while."""
        X, y = self.leaves(n)
        for i in self.rng.sample(range(n), n // 25):
            y[i] = self.rng.choice([tree for tree in self.shapes if tree != y[i]])
        return X, y


def mixed(code, cupboard, n):
    training, (X_new, names) = cupboard.training(n), cupboard.leaves(300)
    return accuracy(code.name_leaves(*training, X_new), names)


@check("Names leaves from four kinds of tree", expect=GOOD, weight=2)
def four_trees(code, rng):
    return mixed(code, Cupboard(rng), 200)


@check("Learns other trees, measured in other units", expect=GOOD)
def other_units(code, rng):
    cupboard = Cupboard(rng, trees=3)
    cupboard.units = [3, 0.5, 1, 50_000]
    return mixed(code, cupboard, 150)


@check("Names packets of leaves that each come from one tree", expect=GOOD)
def packets(code, rng):
    cupboard = Cupboard(rng)
    training = cupboard.training(200)
    piles = [cupboard.leaves(100, [tree]) for tree in list(cupboard.shapes)[:2]]
    return sum(accuracy(code.name_leaves(*training, X), names) for X, names in piles) / len(piles)
