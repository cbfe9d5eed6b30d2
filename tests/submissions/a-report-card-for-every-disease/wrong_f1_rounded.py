def report_card(actual, predicted):
    card = {}
    for label in set(actual + predicted):
        tp = list(zip(actual, predicted)).count((label, label))
        real, said = actual.count(label), predicted.count(label)
        card[label] = {
            "support": real,
            "precision": tp / said if said else 0.0,
            "recall": tp / real if real else 0.0,
            "f1": round(2 * tp / (real + said), 4),
        }
    return card
