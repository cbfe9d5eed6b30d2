"""You run k-means once, starting from the first k customers. When two of them are in one group, it
can come to rest with that group split and two others merged. Try several random starts, and keep
the result with the least inertia.
"""


def cluster(points, k):
    return k_means(points, points[:k])
