from math import dist


def name_leaves(X_train, y_train, X_new):
    return [min((dist(leaf, x), name) for x, name in zip(X_train, y_train))[1] for leaf in X_new]
