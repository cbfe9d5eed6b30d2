def pick_threshold(scores, is_ill):
    patients = dict(sorted(zip(scores, is_ill)))
    scores, is_ill = list(patients), list(patients.values())
    n = sum(is_ill)
    for threshold in sorted(set(scores), reverse=True):
        flagged = [ill for score, ill in zip(scores, is_ill) if score >= threshold]
        tp = sum(flagged)
        if tp / n >= 0.95:
            return threshold, tp / len(flagged)
