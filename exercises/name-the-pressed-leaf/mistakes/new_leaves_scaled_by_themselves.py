"""You standardise the new leaves by their own means and deviations. A packet from one tree then
looks like an average mixture, and what marked it out is lost. Use the training rows' figures for
both.
"""


def name_leaves(X_train, y_train, X_new):
    scaled = standardised(X_train, X_train)
    return [vote(leaf, scaled, y_train) for leaf in standardised(X_new, X_new)]
