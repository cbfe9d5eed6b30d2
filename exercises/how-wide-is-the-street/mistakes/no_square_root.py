"""You divide by the sum of the squared weights. The length of w is the square root of that."""


def margin(w, b, X, y):
    return min(label * score(w, b, x) for x, label in zip(X, y)) / sum(a * a for a in w)
