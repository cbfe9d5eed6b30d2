import numpy as np


def k_means(points, centroids):
    P, C = np.array(points, float), np.array(centroids, float)
    for _ in range(100):
        labels = ((P[:, None] - C) ** 2).sum(2).argmin(1)
        new = np.array([P[labels == j].mean(0) if j in labels else C[j] for j in range(len(C))])
        if np.allclose(new, C):
            break
        C = new
    return C, labels
