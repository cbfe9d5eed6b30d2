"""You assign and update only once. After the centroids move, some points have a new nearest
centroid. Repeat both steps until the assignment stays the same.
"""


def k_means(points, centroids):
    assignment = [nearest(point, centroids) for point in points]
    return updated(centroids, points, assignment), assignment
