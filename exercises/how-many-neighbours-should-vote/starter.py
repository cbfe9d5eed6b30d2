def best_k(X_train, y_train, X_val, y_val, candidates):
    """The smallest candidate with the best validation accuracy."""
    # Your code here.
