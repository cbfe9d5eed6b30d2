"""You do not smooth the chances, so a word that the rest never use has you dividing by zero. Add 1
to every count, on both sides."""


def ratio(inside, outside):
    return inside / outside
