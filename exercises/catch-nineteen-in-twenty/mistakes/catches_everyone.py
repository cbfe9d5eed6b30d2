"""You catch every ill patient, which is more than was asked, and flags more people. Once twenty or
more are ill, the threshold can rise past the lowest of their scores."""


def highest_threshold(scores, is_ill):
    return min(score for score, ill in zip(scores, is_ill) if ill)
