"""You ask for a recall of more than 95%. Exactly nineteen in twenty is enough, so your threshold is
sometimes one patient too low. Testing `1 - recall <= 0.05` has the same effect, because in floats
1 - 0.95 is a shade over 0.05."""


def highest_threshold(scores, is_ill):
    ill_scores = sorted((score for score, ill in zip(scores, is_ill) if ill), reverse=True)
    return ill_scores[len(ill_scores) * 19 // 20]
