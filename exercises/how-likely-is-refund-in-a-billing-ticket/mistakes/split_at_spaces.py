"""You split the text at spaces, so punctuation stays attached: "refund," and "refund" become two
different words. A word is a run of the letters a to z, and anything else ends it."""


def words(text):
    return text.lower().split()
