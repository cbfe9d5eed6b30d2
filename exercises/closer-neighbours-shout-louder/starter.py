def weighted_vote(query, X, y, k):
    """The label with the most weight among the k nearest rows."""
    # Your code here.
