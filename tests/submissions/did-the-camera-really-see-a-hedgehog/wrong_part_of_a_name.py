def precision_recall(actual, predicted, animal):
    tp = fp = fn = 0
    for a, p in zip(actual, predicted):
        real, said = animal in a, animal in p
        tp += real and said
        fp += said and not real
        fn += real and not said
    precision = tp / (tp + fp) if tp + fp else 0.0
    recall = tp / (tp + fn) if tp + fn else 0.0
    return precision, recall
