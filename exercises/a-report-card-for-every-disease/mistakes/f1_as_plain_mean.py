"""Your F1 is the ordinary mean of precision and recall, so a fine precision can hide a hopeless
recall. F1 is their harmonic mean, which stays close to the smaller."""


def f1(precision, recall):
    return (precision + recall) / 2
