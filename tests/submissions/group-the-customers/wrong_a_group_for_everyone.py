def cluster(points, k):
    return list(range(len(points)))
