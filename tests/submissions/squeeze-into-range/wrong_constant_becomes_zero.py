def rescale(X_train, X_new, low, high):
    def moved(x, column):
        width = max(column) - min(column)
        return low + (high - low) * (x - min(column)) / width if width else 0.0

    return [list(map(moved, row, zip(*X_train))) for row in X_new]
