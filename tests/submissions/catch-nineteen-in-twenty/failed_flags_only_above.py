def pick_threshold(scores, is_ill):
    n = sum(is_ill)
    for threshold in sorted(set(scores), reverse=True):
        flagged = [ill for score, ill in zip(scores, is_ill) if score > threshold]
        tp = sum(flagged)
        if tp / n >= 0.95:
            return threshold, tp / len(flagged)
