def name_leaves(X_train, y_train, X_new):
    return []
