"""When a row is the same as the query, its distance is 0, and you divide by it. That row should win
outright, so look for it before you divide.
"""


def weight(distance):
    return 1 / distance
