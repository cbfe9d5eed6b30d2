"""Your formula is right, but with fewer than two potatoes it divides by zero. Look at the length
first, and raise a ValueError."""


def sack_variance(grams):
    mean = sum(grams) / len(grams)
    return sum((weight - mean) ** 2 for weight in grams) / (len(grams) - 1)
