import numpy as np


def pick_threshold(scores, is_ill):
    scores, ill = np.array(scores), np.array(is_ill)
    threshold = np.sort(scores[ill])[-int(np.ceil(0.95 * ill.sum()))]
    return threshold, ill[scores >= threshold].mean()
