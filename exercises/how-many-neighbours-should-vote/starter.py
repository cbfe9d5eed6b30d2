def best_k(X_train, y_train, X_val, y_val, candidates):
    """The candidate with the best validation accuracy; of equals, the smallest."""
    # Your code here.
