from sklearn.cluster import KMeans


def cluster(points, k):
    return KMeans(k + 1, random_state=0).fit_predict(points)
