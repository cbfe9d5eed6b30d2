def cluster(points, k):
    return [[point] for point in points]
