def best_threshold(heights, labels):
    def right(t):
        return sum((h >= t) == (k == "pear") for h, k in zip(heights, labels))

    return max(sorted([h for h, k in zip(heights, labels) if k == "pear"] or heights), key=right)
