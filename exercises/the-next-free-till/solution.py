import heapq


def leaving_times(minutes, tills):
    """When each customer finishes, in the order of the queue."""
    free_at = [0] * tills
    leaving = []
    for needed in minutes:
        finish = heapq.heappop(free_at) + needed
        heapq.heappush(free_at, finish)
        leaving.append(finish)
    return leaving
