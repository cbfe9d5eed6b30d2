def k_means(points, centroids):
    """The centroids and the assignment at which k-means comes to rest."""
    # Your code here.
