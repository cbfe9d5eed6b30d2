import numpy as np


def best_exam(yours, everyone):
    z, exam = max(((yours[e] - np.mean(m)) / np.std(m), e) for e, m in everyone.items())
    return exam, z
