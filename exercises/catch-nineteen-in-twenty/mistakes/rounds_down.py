"""You round down the number of ill patients to catch, which leaves recall below 95%. Of 21, 95% is
19.95, so it takes 20."""


def highest_threshold(scores, is_ill):
    ill_scores = sorted((score for score, ill in zip(scores, is_ill) if ill), reverse=True)
    return ill_scores[int(0.95 * len(ill_scores)) - 1]
