def trimmed_mean(scores, drop):
    for _ in range(drop):
        scores.remove(min(scores))
        scores.remove(max(scores))
    return sum(scores) / len(scores)
