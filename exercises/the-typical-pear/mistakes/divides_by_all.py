"""You add up the right fruits, but divide by the number of all the fruits. Divide by how many you
added up."""

right_typical = typical


def typical(X, y, label):
    return [mean * y.count(label) / len(y) for mean in right_typical(X, y, label)]
