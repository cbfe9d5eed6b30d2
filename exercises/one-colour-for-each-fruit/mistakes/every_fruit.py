"""You give the positions of all the fruit, so every kind would get the same colour. Keep only the
rows whose label is the one that was asked for."""


def points_to_plot(X, y, label, across, up):
    return [row[across] for row in X], [row[up] for row in X]
