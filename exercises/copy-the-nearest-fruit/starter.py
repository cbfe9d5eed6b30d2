def nearest_label(query, X, y):
    """The label of the first example that is nearest to the query."""
    # Your code here.
