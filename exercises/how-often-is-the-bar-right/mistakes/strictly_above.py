"""You call a fruit that is exactly at the threshold an apple. The rule says "at least", so that
fruit is a pear."""


def predict(height, threshold):
    return "pear" if height > threshold else "apple"
