def mix_ups(actual, predicted):
    labels = sorted(set(actual + predicted))
    pairs = list(zip(actual, predicted))
    matrix = [[pairs.count((a, p)) for p in labels] for a in labels]
    worst, most = None, 0
    for a in labels:
        for p in labels:
            count = pairs.count((a, p)) + pairs.count((p, a))
            if a != p and count > most:
                worst, most = (a, p), count
    return labels, matrix, worst
