"""You return the lowest score, which flags everyone. Recall is always perfect there, and precision
pays for it. You want the highest score that still has enough recall."""


def highest_threshold(scores, is_ill):
    return min(scores)
