def cluster(points, k):
    """Each point's group number, for k groups of low inertia."""
    # Your code here.
