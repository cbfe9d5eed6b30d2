"""You delete whatever is not a letter, which glues its neighbours together: "card/refund" becomes
one word. Such a character should end a word, just as a space does."""


def words(text):
    return re.sub(r"[^a-z\s]", "", text.lower()).split()
