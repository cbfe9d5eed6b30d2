def scores_to_beat(scores, k):
    return [sorted(scores[:n])[-k] if n >= k else None for n in range(1, len(scores) + 1)]
