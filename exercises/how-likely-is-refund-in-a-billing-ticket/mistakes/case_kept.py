"""You treat "Refund" and "refund" as different words. Lower-case each text before you look for its
words."""


def words(text):
    return re.findall("[A-Za-z]+", text)
