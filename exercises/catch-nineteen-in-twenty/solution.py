from math import ceil


def highest_threshold(scores, is_ill):
    """The score of the last ill patient who has to be caught."""
    ill_scores = sorted((score for score, ill in zip(scores, is_ill) if ill), reverse=True)
    needed = ceil(len(ill_scores) * 19 / 20)
    return ill_scores[needed - 1]


def precision_at(threshold, scores, is_ill):
    """The share of the flagged who are ill."""
    flagged = [ill for score, ill in zip(scores, is_ill) if score >= threshold]
    return sum(flagged) / len(flagged)


def pick_threshold(scores, is_ill):
    """The highest score that catches 95% of the ill, and the precision there."""
    threshold = highest_threshold(scores, is_ill)
    return threshold, precision_at(threshold, scores, is_ill)
