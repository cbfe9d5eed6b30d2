import numpy as np


def precision_recall(actual, predicted, animal):
    real, said = np.array(actual) == animal, np.array(predicted) == animal
    return [real[said].mean() if said.any() else 0, said[real].mean() if real.any() else 0]
