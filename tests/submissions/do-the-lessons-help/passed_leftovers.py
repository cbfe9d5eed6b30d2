from statistics import linear_regression

import numpy as np


def crude_and_adjusted(lessons, background, lengths):
    Q, _ = np.linalg.qr(np.c_[np.ones(len(lessons)), background])
    extra = lessons - Q @ (Q.T @ lessons)
    return linear_regression(lessons, lengths).slope, extra @ lengths / (extra @ extra)
