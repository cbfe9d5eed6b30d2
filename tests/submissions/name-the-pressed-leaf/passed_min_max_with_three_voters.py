from statistics import mode


def name_leaves(X_train, y_train, X_new):
    widths = [max(column) - min(column) for column in zip(*X_train)]
    names = []
    for leaf in X_new:
        squares = [sum(((a - b) / w) ** 2 for a, b, w in zip(leaf, x, widths)) for x in X_train]
        names.append(mode(name for _, name in sorted(zip(squares, y_train))[:3]))
    return names
