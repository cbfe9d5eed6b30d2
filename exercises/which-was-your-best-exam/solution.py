from statistics import fmean, pstdev


def z_score(value, values):
    """How many standard deviations the value is above the mean."""
    return (value - fmean(values)) / pstdev(values)


def best_exam(yours, everyone):
    """The exam in which your z-score is highest, and that z-score."""
    scores = {e: z_score(yours[e], everyone[e]) for e in yours}
    best = max(scores, key=scores.get)
    return best, scores[best]
