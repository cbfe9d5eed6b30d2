def best_threshold(heights, labels):
    apples = [h for h, label in zip(heights, labels) if label == "apple"]
    pears = [h for h, label in zip(heights, labels) if label == "pear"]
    mistakes = {}
    for t in set(heights):
        mistakes[t] = sum(h >= t for h in apples) + sum(h < t for h in pears)
    return min(t for t in mistakes if mistakes[t] == min(mistakes.values()))
