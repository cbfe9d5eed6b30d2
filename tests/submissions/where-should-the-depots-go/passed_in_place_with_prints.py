import math


def k_means(points, centroids):
    assignment = [-1] * len(points)
    changed = True
    while changed:
        changed = False
        for i, point in enumerate(points):
            best = min(range(len(centroids)), key=lambda j: math.dist(point, centroids[j]))
            if best != assignment[i]:
                assignment[i], changed = best, True
        for j, centroid in enumerate(centroids):
            own = [points[i] for i in range(len(points)) if assignment[i] == j]
            for axis in range(len(centroid) if own else 0):
                centroid[axis] = sum(point[axis] for point in own) / len(own)
        print(centroids)
    return centroids, assignment
