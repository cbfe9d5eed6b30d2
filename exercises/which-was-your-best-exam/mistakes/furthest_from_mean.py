"""You pick the z-score that is furthest from 0, even when it is negative. Far below the mean is
unusual, but it is not good."""


def best_exam(yours, everyone):
    scores = [(exam, z_score(mark, everyone[exam])) for exam, mark in yours.items()]
    return max(scores, key=lambda pair: abs(pair[1]))
