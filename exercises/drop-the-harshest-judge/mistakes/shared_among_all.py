"""You add up the right scores, but divide by the number of judges. Divide by the number kept."""


def trimmed_mean(scores, drop):
    return sum(sorted(scores)[drop : len(scores) - drop]) / len(scores)
