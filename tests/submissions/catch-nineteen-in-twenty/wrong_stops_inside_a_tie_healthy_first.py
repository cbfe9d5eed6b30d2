def pick_threshold(scores, is_ill):
    tp = 0
    for flagged, (score, ill) in enumerate(
        sorted(zip(scores, is_ill), key=lambda p: (-p[0], p[1])), 1
    ):
        tp += ill
        if tp / sum(is_ill) >= 0.95:
            return score, tp / flagged
