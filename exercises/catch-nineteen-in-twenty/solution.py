from math import ceil


def highest_threshold(scores, is_ill):
    """The score of the last ill patient who has to be caught."""
    ill_scores = [score for score, ill in zip(scores, is_ill) if ill]
    ill_scores.sort(reverse=True)
    needed = ceil(len(ill_scores) * 19 / 20)
    return ill_scores[needed - 1]


def precision_at(threshold, scores, is_ill):
    """The share of the flagged who are ill."""
    patients = zip(scores, is_ill)
    flagged = [ill for score, ill in patients if score >= threshold]
    return sum(flagged) / len(flagged)


def pick_threshold(scores, is_ill):
    """The highest score with 95% recall, and its precision."""
    threshold = highest_threshold(scores, is_ill)
    return threshold, precision_at(threshold, scores, is_ill)
