import math
from collections import Counter


def classify(query, points, labels, k):
    nearest = sorted(range(len(points)), key=lambda i: math.dist(query, points[i]))[:k]
    return Counter(labels[i] for i in nearest).most_common(1)[0][0]
