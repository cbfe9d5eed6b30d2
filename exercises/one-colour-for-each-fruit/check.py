from fruit import crate, lookalikes

from grader import check


@check("Picks out the fruit with the label", cases=6)
def first_two_features(code, rng):
    X, y = crate(rng, rng.size(4, 20), features=2)
    return code.points_to_plot(X, y, rng.choice(y), 0, 1)


@check("Puts any feature across, and any up", cases=6)
def any_features(code, rng):
    across, up = [(2, 0), (1, 3), (3, 2), (1, 1)][rng.case % 4]
    X, y = crate(rng, rng.size(4, 20), features=4)
    return code.points_to_plot(X, y, rng.choice(y), across, up)


@check("Keeps repeats, and gives empty lists for a missing label", cases=3)
def repeats_and_none(code, rng):
    X, y = lookalikes(rng)
    return [code.points_to_plot(X, y, label, 0, 1) for label in (y[rng.case % 2], "melon")]
