"""Equal scores share one place in your table, as they would in a set. Two games with the same score
should take two places."""


def scores_to_beat(scores, k):
    tables = [heapq.nlargest(k, set(scores[: i + 1])) for i in range(len(scores))]
    return [table[-1] if len(table) == k else None for table in tables]
