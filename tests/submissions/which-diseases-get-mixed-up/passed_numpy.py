import numpy as np


def mix_ups(actual, predicted):
    labels, codes = np.unique(actual + predicted, return_inverse=True)
    matrix = np.zeros((len(labels), len(labels)))
    np.add.at(matrix, tuple(codes.reshape(2, -1)), 1)
    wrong = matrix - np.diag(np.diag(matrix))
    row, column = np.unravel_index(wrong.argmax(), wrong.shape)
    return labels, matrix, (labels[row], labels[column]) if wrong.any() else None
