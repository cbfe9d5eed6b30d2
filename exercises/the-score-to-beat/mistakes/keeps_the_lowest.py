"""Your table keeps the k lowest scores. It should keep the highest, so the one to throw away is the
smallest. A plain heap has that one at its front, with no need for minus signs."""


def scores_to_beat(scores, k):
    tables = [heapq.nsmallest(k, scores[: i + 1]) for i in range(len(scores))]
    return [table[-1] if len(table) == k else None for table in tables]
