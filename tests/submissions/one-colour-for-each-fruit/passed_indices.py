def points_to_plot(X, y, label, across, up):
    xs = []
    ys = []
    for i in range(len(X)):
        if y[i] == label:
            xs.append(X[i][across])
            ys.append(X[i][up])
    return xs, ys
