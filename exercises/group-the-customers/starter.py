def cluster(points, k):
    """The number of each point's group, for k groups with a low inertia."""
    # Your code here.
