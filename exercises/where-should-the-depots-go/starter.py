def k_means(points, centroids):
    """The centroids and assignment where k-means comes to rest."""
    # Your code here.
