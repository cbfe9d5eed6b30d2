"""When a fruit and its nearest neighbour disagree, you report the neighbour. But that one may have
a nearer neighbour of its own, which agrees with it. Report the fruit that you started from."""


def suspects(X, y):
    return [j for i in range(len(X)) if y[j := nearest_other(i, X)] != y[i]]
