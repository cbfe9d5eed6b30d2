"""You score each k on the training rows. Each of those is its own nearest neighbour, so k = 1
always looks perfect. Take the voters from the training rows, and ask them about the validation
rows.
"""


def hits(X_train, y_train, X_val, y_val, k):
    return sum(vote(x, X_train, y_train, k) == label for x, label in zip(X_train, y_train))
