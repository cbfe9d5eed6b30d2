"""You standardise the training leaves, but compare them with new leaves in their own units. The new
rows need the same means and deviations applied to them.
"""


def name_leaves(X_train, y_train, X_new):
    scaled = standardised(X_train, X_train)
    return [vote(leaf, scaled, y_train) for leaf in X_new]
