import heapq


def scores_to_beat(scores, k):
    return [None] * (k - 1) + [heapq.nlargest(k, scores[:i])[-1] for i in range(k, len(scores) + 1)]
