import numpy as np


def estimate_readings(positions, readings, queries, k):
    order = np.argsort(positions)
    array = np.array(positions)[order]
    at, values = array.tolist(), np.array(readings)[order].tolist()
    below = np.empty(len(at), bool)
    estimates = []
    for query in queries:
        left = right = int(np.count_nonzero(np.less(array, query, out=below)))
        while right - left < k:
            if right == len(at) or (left > 0 and query - at[left - 1] <= at[right] - query):
                left -= 1
            else:
                right += 1
        estimates.append(sum(values[left:right]) / k)
    return estimates
