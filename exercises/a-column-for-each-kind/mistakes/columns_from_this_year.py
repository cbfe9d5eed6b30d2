"""You make the columns from this year's labels. When a kind is missing, the others shift, and meet
the wrong coefficients. Make them from `known`."""

right_indicators = indicators


def indicators(known, baseline, labels):
    return right_indicators([kind for kind in known if kind in labels], baseline, labels)
