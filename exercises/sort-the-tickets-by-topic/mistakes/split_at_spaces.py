"""You split the text at spaces, so punctuation stays attached, and "refund!" is not recognised as
"refund". A word is a run of the letters a to z, in the tickets and in the new texts alike."""


def words(text):
    return text.lower().split()
