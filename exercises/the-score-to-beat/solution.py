import heapq


def scores_to_beat(scores, k):
    """The k-th highest score so far after each game, or None."""
    table = []
    shown = []
    for score in scores:
        heapq.heappush(table, score)
        if len(table) > k:
            heapq.heappop(table)
        shown.append(table[0] if len(table) == k else None)
    return shown
