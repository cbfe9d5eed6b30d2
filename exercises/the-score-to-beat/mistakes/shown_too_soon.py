"""You show a score while the table still has empty places. Until k games have been played there is
no k-th highest, and the item should be None."""


def scores_to_beat(scores, k):
    return [heapq.nlargest(k, scores[: i + 1])[-1] for i in range(len(scores))]
