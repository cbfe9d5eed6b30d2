from sklearn.cluster import KMeans


def cluster(points, k):
    return KMeans(k).fit_predict(points)
