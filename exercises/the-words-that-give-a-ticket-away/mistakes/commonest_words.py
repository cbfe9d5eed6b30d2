"""You rank the words by their chance in the topic alone, so a word that every topic uses can come
top. Divide by its chance in the rest."""


def ratio(inside, outside):
    return inside + 1
