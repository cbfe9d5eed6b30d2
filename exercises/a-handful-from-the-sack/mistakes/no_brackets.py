"""You divide by n and then subtract 1, because Python divides before it subtracts. Put brackets
round the n − 1."""

right_variance = sack_variance


def sack_variance(grams):
    return right_variance(grams) * (len(grams) - 1) / len(grams) - 1
