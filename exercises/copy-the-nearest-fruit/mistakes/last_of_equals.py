"""When fruits are equally near, you copy the last of them. Copy the first: a later fruit should
take over only if it is strictly nearer."""

right_label = nearest_label


def nearest_label(query, X, y):
    return right_label(query, X[::-1], y[::-1])
