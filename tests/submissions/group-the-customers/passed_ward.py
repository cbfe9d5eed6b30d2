from sklearn.cluster import AgglomerativeClustering


def cluster(points, k):
    return AgglomerativeClustering(k).fit_predict(points).astype(float).tolist()
