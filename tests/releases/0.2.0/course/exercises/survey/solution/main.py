from field.notes import seconds
from units import MINUTE


def minutes():
    return seconds() / MINUTE
