"""Your matrix is on its side: its rows are the predicted diseases. Here each row is an actual
disease, so it should add up to the number of patients who really had it."""


def confusion_matrix(counts, labels):
    return [[counts[truth, guess] for truth in labels] for guess in labels]
