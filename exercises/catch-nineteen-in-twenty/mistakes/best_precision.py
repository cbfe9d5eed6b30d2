"""Of the thresholds with enough recall, you choose the one with the best precision. That is not
always the highest: precision can rise as the threshold falls. The highest flags the fewest people.
"""


def pick_threshold(scores, is_ill):
    highest = highest_threshold(scores, is_ill)
    allowed = sorted({score for score in scores if score <= highest}, reverse=True)
    threshold = max(allowed, key=lambda score: precision_at(score, scores, is_ill))
    return threshold, precision_at(threshold, scores, is_ill)
