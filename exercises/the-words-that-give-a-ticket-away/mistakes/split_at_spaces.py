"""You split the text at spaces, so punctuation stays attached: "refund," and "refund" become two
different words. A word is a run of the letters a to z, and anything else ends it."""


def word_counts(texts):
    return Counter(word for text in texts for word in text.lower().split())
