from fractions import Fraction


def pick_threshold(scores, is_ill):
    def caught(t):
        return sum(1 for s, ill in zip(scores, is_ill) if ill and s >= t)

    best = max(t for t in scores if Fraction(caught(t), is_ill.count(True)) >= Fraction(19, 20))
    return [best, Fraction(caught(best), sum(s >= best for s in scores))]
